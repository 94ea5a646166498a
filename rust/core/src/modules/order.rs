//! Orders and cycles, over nodes that are numbered from zero.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Declaration, ModuleId};

/// The modules that `root` reaches, each after its imports, and those in the order listed.
///
/// petgraph's post-order walk would take a module's imports in an order of its own, and users
/// expect theirs.
pub fn imports_first<R>(declarations: &[Declaration<R>], root: ModuleId) -> Vec<ModuleId> {
    let mut order = Vec::with_capacity(declarations.len());
    let mut seen = vec![false; declarations.len()];
    seen[root] = true;
    let mut path = vec![(root, declarations[root].imports.iter())];
    while let Some((module, imports)) = path.last_mut() {
        match imports.find(|import| !seen[import.module]) {
            Some(import) => {
                seen[import.module] = true;
                path.push((import.module, declarations[import.module].imports.iter()));
            }
            None => {
                order.push(*module);
                path.pop();
            }
        }
    }
    order
}

/// One cycle for each group of nodes that all reach each other: the shortest through its lowest node.
pub fn cycles(edges: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let graph = DiGraph::<(), (), usize>::from_edges(edges);
    let mut cycles: Vec<_> = kosaraju_scc(&graph).iter().filter_map(|group| cycle_within(&graph, group)).collect();
    cycles.sort_unstable();
    cycles
}

fn cycle_within(graph: &DiGraph<(), (), usize>, group: &[NodeIndex<usize>]) -> Option<Vec<usize>> {
    let first = *group.iter().min()?;
    if group.len() == 1 {
        return graph.contains_edge(first, first).then(|| vec![first.index()]);
    }
    let mut unvisited: FxHashSet<_> = group.iter().copied().filter(|&node| node != first).collect();
    let mut reached_from = FxHashMap::default();
    let mut frontier = VecDeque::from([first]);
    while let Some(node) = frontier.pop_front() {
        for next in graph.neighbors(node) {
            if next == first {
                let back = std::iter::successors(Some(node), |node| reached_from.get(node).copied());
                let mut chain: Vec<_> = back.map(NodeIndex::index).collect();
                chain.reverse();
                return Some(chain);
            }
            if unvisited.remove(&next) {
                reached_from.insert(next, node);
                frontier.push_back(next);
            }
        }
    }
    None
}
