//! Pausing one node, but not its children, until the engine is done with the list that it is in.

use std::cell::RefCell;

use godot::classes::node::ProcessMode;
use godot::prelude::*;
use heirloom_core::{IdMap, NodeId};

use crate::engine;
use crate::objects::{id_of, node_by_id};

/// A node, the mode that it had, and the one that it was given.
type Change = (NodeId, ProcessMode, ProcessMode);

thread_local! {
    /// By paused node, its own change first.
    static PAUSED: RefCell<IdMap<Vec<Change>>> = RefCell::default();
}

pub fn pause(node: &mut Gd<Node>) {
    if !node.is_inside_tree() || !node.can_process() {
        return;
    }
    let id = id_of(node);
    resume(id);
    // Unlike `DISABLED`, these leave a body in the physics world.
    let stopped = if node.get_tree().is_paused() { ProcessMode::PAUSABLE } else { ProcessMode::WHEN_PAUSED };
    let children = node.get_children_ex().include_internal(true).done();
    let heirs = children.iter_shared().filter(|child| child.get_process_mode() == ProcessMode::INHERIT);
    let mut modes = std::iter::successors(Some(node.clone()), |it| it.get_parent()).map(|it| it.get_process_mode());
    let inherited = modes.find(|mode| *mode != ProcessMode::INHERIT).unwrap_or(ProcessMode::PAUSABLE);
    let mut changes = vec![(id, node.get_process_mode(), stopped)];
    changes.extend(heirs.map(|child| (id_of(&child), ProcessMode::INHERIT, inherited)));
    if PAUSED.with_borrow(|paused| paused.is_empty()) {
        engine::callable_for(id, |_| resume_all()).call_deferred(&[]);
    }
    PAUSED.with_borrow_mut(|paused| paused.insert(id, changes.clone()));
    changes.into_iter().rev().for_each(|(node, from, to)| change(node, from, to));
}

pub fn resume(node: NodeId) {
    let changes = PAUSED.with_borrow_mut(|paused| paused.remove(&node));
    changes.into_iter().flatten().for_each(|(node, own, given)| change(node, given, own));
}

/// Children first, since one may have been paused while it had the mode that its parent's pause gave it.
pub fn resume_all() {
    let mut nodes: Vec<_> = PAUSED.with_borrow(|paused| paused.keys().copied().collect());
    let depth = |node: &NodeId| std::iter::successors(Some(*node), |node| engine::parent_of(*node)).count();
    nodes.sort_by_cached_key(|node| std::cmp::Reverse(depth(node)));
    nodes.into_iter().for_each(resume);
}

/// A mode that the game has set meanwhile stands.
fn change(node: NodeId, from: ProcessMode, to: ProcessMode) {
    if let Some(mut node) = node_by_id(node).filter(|node| node.get_process_mode() == from) {
        node.set_process_mode(to);
    }
}
