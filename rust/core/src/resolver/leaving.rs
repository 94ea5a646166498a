//! Following nodes out of the tree.
//!
//! A subtree leaves from the leaves up, and until its top is reached there is no telling which nodes will go. None of those
//! may load again, so whatever a removal disturbs is *held* until it is over. The tree doesn't announce that. But the last
//! node to have left tells whether it is: while the removal goes on, that node still has its parent. And when something is
//! held, its `tree_exited` marks the moment.

use log::trace;

use super::Resolver;
use super::dependent::Status;
use super::mirror::Slot;
use super::state::State;
use crate::{Host, NodeId, StackDepth};

/// Finished removals are looked for when this many are listed, or when it matters.
const UNCHECKED_REMOVALS: usize = 8;

/// The last node that a removal has taken.
struct Removal {
    node: NodeId,
    parent: Option<NodeId>,
    /// While the engine still counts the node as in the tree: the depth of the `tree_changed` that will end that.
    exiting_at: Option<StackDepth>,
}

#[derive(Default)]
pub struct Removals {
    /// Several, if a callback of one has begun another. Some may be over.
    listed: Vec<Removal>,
    /// When a node last left.
    latest: u64,
    /// The node whose `tree_exited` is awaited.
    watched: Option<NodeId>,
}

impl Removals {
    pub fn is_exiting(&self, node: NodeId) -> bool {
        self.listed.iter().any(|removal| removal.node == node && removal.exiting_at.is_some())
    }

    /// Whether a `tree_changed` is the one that follows each removed node.
    #[inline]
    pub fn claims(&mut self, depth: StackDepth) -> bool {
        self.listed.iter_mut().rev().any(|removal| removal.exiting_at.take_if(|at| *at >= depth).is_some())
    }

    /// When a node last left, if its removal is still under way.
    #[inline]
    pub fn under_way(&mut self, host: &impl Host) -> Option<u64> {
        if self.listed.is_empty() {
            return None;
        }
        self.drop_finished(host);
        (!self.listed.is_empty()).then_some(self.latest)
    }

    fn drop_finished(&mut self, host: &impl Host) {
        self.listed.retain(|Removal { node, parent, exiting_at }| {
            exiting_at.is_some() || (parent.is_some() && host.parent(*node) == *parent && !host.is_inside_tree(*node))
        });
    }
}

impl<H: Host> Resolver<H> {
    /// A node that `Host::watch_exiting` was asked about has had its `_exit_tree`.
    ///
    /// `node_removed` is too late for user code: the engine has taken the node off its processing lists by then, yet counts
    /// it as in the tree, and `set_process` there leaves a dangling pointer on them.
    pub fn node_exiting(&self, node: NodeId) {
        let mut state = self.state();
        let Some(slot) = state.mirror.find_in_tree(node) else { return };
        state.list_removal(&self.host, node, Some(slot), StackDepth(0));
        let blocked = state.mirror[slot].dependent.as_mut().and_then(|dependent| dependent.blocked.as_mut());
        let suspended = blocked.and_then(|blocked| blocked.suspended.take());
        let loaded_with = state.end_stay(slot, Status::Idle);
        drop(state);
        if let Some(suspended) = suspended {
            self.host.resume(node, suspended);
        }
        if let Some(plan) = loaded_with {
            self.call_unloaded(node, &plan);
        }
    }

    /// The tree has announced a node's removal.
    #[inline]
    pub fn node_removed(&self, node: NodeId, depth: StackDepth) {
        let mut state = self.state();
        let slot = state.mirror.find_in_tree(node);
        state.list_removal(&self.host, node, slot, depth);
        if let Some(slot) = slot {
            self.evict(state, slot);
        }
        self.state().await_end_of_removal(&self.host);
    }

    #[inline]
    fn evict<'a>(&'a self, mut state: std::cell::RefMut<'a, State<H>>, slot: Slot) {
        let node = state.mirror[slot].id;
        if let Some(child) = state.mirror.first_child(slot) {
            // Added in its parent's `_exit_tree`. The engine will not announce its removal.
            let child = state.mirror[child].id;
            drop(state);
            return [child, node].into_iter().for_each(|node| self.evict_if_there(node));
        }
        state.additions.abandon(slot);
        if let Some(plan) = state.dismiss(&self.host, slot) {
            drop(state);
            self.call_unloaded(node, &plan);
        }
    }

    #[cold]
    fn evict_if_there(&self, node: NodeId) {
        let state = self.state();
        if let Some(slot) = state.mirror.find_in_tree(node) {
            self.evict(state, slot);
        }
    }

    /// The node that `Host::watch_exited` was asked about is out of the tree, with all that left with it.
    pub fn node_exited(&self) {
        self.state().removals.watched = None;
        self.finish_operation();
    }

    /// A node that `Host::watch_free` was asked about is gone.
    pub fn node_freed(&self, node: NodeId) {
        self.evict_if_there(node);
        {
            let mut state = self.state();
            if let Some(slot) = state.mirror.find(node) {
                trace!("node {} is freed", node.0);
                state.providers.remove(&slot);
                state.stamps.renew(slot);
                state.mirror.remove(slot);
            }
        }
        self.bin.empty();
    }
}

impl<H: Host> State<H> {
    #[inline]
    fn list_removal(&mut self, host: &H, node: NodeId, slot: Option<Slot>, depth: StackDepth) {
        let parent = slot.and_then(|slot| self.mirror[slot].parent).map(|parent| self.mirror[parent].id);
        self.removals.latest = self.tick();
        // The node stands for itself, its children and its siblings from now on.
        let is_outdated = |last: &Removal| last.node == node || last.parent == Some(node) || last.parent == parent;
        self.removals.listed.retain(|last| !is_outdated(last));
        if self.removals.listed.len() % UNCHECKED_REMOVALS == UNCHECKED_REMOVALS - 1 {
            self.removals.drop_finished(host);
        }
        self.removals.listed.push(Removal { node, parent, exiting_at: Some(depth) });
    }

    /// Makes sure of hearing when the removal under way ends, if anything waits for that.
    #[inline]
    pub fn await_end_of_removal(&mut self, host: &H) {
        if (self.settling.held.is_empty() && self.tasks.is_empty()) || self.removals.under_way(host).is_none() {
            return;
        }
        // A callback may have freed the watched node since.
        if self.removals.watched.is_none_or(|node| host.parent(node).is_none()) {
            let node = self.removals.listed[0].node;
            self.removals.watched = Some(node);
            host.watch_exited(node);
        }
    }

    pub fn forget_removals(&mut self) {
        self.removals.listed.clear();
        self.removals.watched = None;
    }
}
