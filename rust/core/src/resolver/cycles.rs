//! Nodes that wait for each other.
//!
//! The search starts from nodes that have just begun to wait, and follows only nodes that wait too. In each strongly
//! connected *circle* that it finds:
//! - if all only wait for each other to load, they get their variables together, then their `_loaded`;
//! - a provider that holds back a value stops waiting for the circle's nodes to load, which breaks each mixed cycle;
//! - providers that hold back values from each other can never load, and fail.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Resolver;
use super::dependent::{Status, Ticket, Wait, WaitKind};
use super::mirror::Slot;
use super::state::State;
use crate::{Host, Problem, ProblemKind};

/// An error lists this many links of a chain.
const LINKS_SHOWN: usize = 12;

impl<H: Host> Resolver<H> {
    pub(super) fn untangle(&self, mut starts: Vec<Ticket>) {
        let together = {
            let mut state = self.state();
            starts.retain(|start| {
                state.dependent(*start).is_some_and(|dependent| dependent.awaited && dependent.is_stuck())
            });
            if starts.is_empty() {
                return;
            }
            let circles = state.circles(starts.iter().map(|start| start.slot), |_| true);
            let together = circles.into_iter().filter_map(|circle| state.sort_out(&self.host, circle));
            let mut together: Vec<_> = together.collect();
            together.sort_by_key(|circle| state.dependent(circle[0]).map(|dependent| dependent.order));
            together
        };
        for circle in together {
            self.load_together(&circle);
        }
    }

    fn load_together(&self, circle: &[Ticket]) {
        let mut members = Vec::with_capacity(circle.len());
        {
            let mut state = self.state();
            if !circle.iter().all(|ticket| state.dependent(*ticket).is_some_and(|dependent| dependent.is_stuck())) {
                // An earlier circle's callbacks have changed this one.
                return circle.iter().for_each(|ticket| state.mark_again(*ticket));
            }
            for ticket in circle {
                let node = state.mirror[ticket.slot].id;
                let Some(dependent) = state.dependent(*ticket) else { continue };
                // A setter must not get a later member loaded ahead of its turn.
                (dependent.status, dependent.busy) = (Status::Injecting, true);
                members.push((*ticket, node, std::mem::take(&mut dependent.answers)));
            }
        }
        let prepare = |(ticket, node, answers)| self.prepare(ticket, node, answers);
        for member in members.into_iter().filter_map(prepare).collect::<Vec<_>>() {
            self.load(member);
        }
    }
}

impl<H: Host> State<H> {
    fn waits(&self, slot: Slot) -> &[Wait] {
        let blocked = self.mirror[slot].dependent.as_ref().and_then(|dependent| dependent.blocked.as_ref());
        blocked.map_or(&[], |blocked| &blocked.waits)
    }

    /// The circles that can be reached from `starts` along the waits that are `followed`.
    fn circles(&self, starts: impl Iterator<Item = Slot>, followed: impl Fn(&Wait) -> bool) -> Vec<Vec<Slot>> {
        let mut graph = DiGraph::<Slot, ()>::with_capacity(8, 16);
        let mut indices = FxHashMap::with_capacity_and_hasher(8, Default::default());
        for start in starts {
            indices.entry(start).or_insert_with(|| graph.add_node(start));
        }
        let is_stuck = |slot| self.mirror[slot].dependent.as_ref().is_some_and(|dependent| dependent.is_stuck());
        let mut visited = 0;
        while visited < graph.node_count() {
            let from = NodeIndex::new(visited);
            for wait in self.waits(graph[from]).iter().filter(|wait| followed(wait) && is_stuck(wait.on)) {
                let to = *indices.entry(wait.on).or_insert_with(|| graph.add_node(wait.on));
                graph.add_edge(from, to, ());
            }
            visited += 1;
        }
        let is_circle =
            |nodes: &Vec<NodeIndex>| nodes.len() > 1 || graph.edges(nodes[0]).any(|edge| edge.target() == nodes[0]);
        let slots = |nodes: Vec<NodeIndex>| nodes.into_iter().map(|node| graph[node]).collect();
        kosaraju_scc(&graph).into_iter().filter(is_circle).map(slots).collect()
    }

    /// Breaks the circle if it can, or returns its members, in order, if they are to load together.
    fn sort_out(&mut self, host: &H, mut circle: Vec<Slot>) -> Option<Vec<Ticket>> {
        circle.sort_by_key(|slot| self.mirror[*slot].dependent.as_ref().map(|dependent| dependent.order));
        let number = self.tick() as u32;
        let mut lacks_answer = false;
        for slot in &circle {
            let blocked = self.mirror[*slot].dependent.as_mut()?.blocked();
            blocked.circle = number;
            lacks_answer |= blocked.lacks_answer;
        }
        let is_member = |slot: Slot| {
            let dependent = self.mirror[slot].dependent.as_ref();
            dependent.and_then(|dependent| dependent.blocked.as_ref()).is_some_and(|blocked| blocked.circle == number)
        };
        let waits = || circle.iter().flat_map(|slot| self.waits(*slot));
        let holds_back = |wait: &&Wait| wait.kind != WaitKind::Node && is_member(wait.on);
        let providers: FxHashSet<Slot> = waits().filter(holds_back).map(|wait| wait.on).collect();
        if providers.is_empty() {
            if lacks_answer || !waits().all(|wait| is_member(wait.on)) {
                return None;
            }
            return circle.iter().map(|slot| self.ticket(*slot)).collect();
        }

        let waits_for_member =
            |slot: &Slot| self.waits(*slot).iter().any(|wait| wait.kind == WaitKind::Node && is_member(wait.on));
        let impatient: Vec<Slot> = providers.into_iter().filter(waits_for_member).collect();
        let deadlocks =
            self.circles(circle.iter().copied(), |wait| wait.kind == WaitKind::Variable && is_member(wait.on));
        for provider in impatient {
            self.mirror[provider].dependent.as_mut()?.blocked().ignores_circle = true;
            self.mark_dirty(provider);
        }
        for deadlock in deadlocks {
            self.fail_deadlock(host, &deadlock);
        }
        None
    }

    /// One error tells the whole chain. The other members fail without one.
    fn fail_deadlock(&mut self, host: &H, members: &[Slot]) -> Option<()> {
        let inside: FxHashSet<Slot> = members.iter().copied().collect();
        let next =
            |slot| self.waits(slot).iter().find(|wait| wait.kind == WaitKind::Variable && inside.contains(&wait.on));
        let first = *members
            .iter()
            .min_by_key(|slot| self.mirror[**slot].dependent.as_ref().map(|dependent| dependent.order))?;
        let path = |slot: Slot| host.path(self.mirror[slot].id);
        let (mut links, mut seen, mut slot) = (Vec::new(), FxHashSet::default(), first);
        while seen.insert(slot) && links.len() < LINKS_SHOWN {
            let wait = next(slot)?;
            let need = self.mirror[slot].dependent.as_ref()?.plan.needs.get(wait.need as usize)?;
            links.push(format!("{}'s `{}` waits for `{}` from {}", path(slot), need.name, need.key, path(wait.on)));
            slot = wait.on;
        }
        let rest = if members.len() > LINKS_SHOWN {
            format!("; and so on, through {} nodes", members.len())
        } else {
            String::new()
        };
        let message = format!(
            "can't load, because providers wait for each other: {}{rest}. A node's `PROVIDE` variables are read only after \
             its `_loaded`. Let one of them publish sooner, with `Heirloom.provided(self)` in its `_ready`.",
            links.join("; ")
        );
        let problem =
            Problem { node: self.mirror[first].id, path: path(first), kind: ProblemKind::Deadlock, key: None, message };
        for member in members {
            self.fail(self.ticket(*member)?, (*member == first).then(|| problem.clone()));
        }
        Some(())
    }
}
