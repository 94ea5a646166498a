//! Following the engine's `node_added`, `node_removed` and `tree_changed`.
//!
//! Loading must wait for the end of an `add_child`, and reloading for the end of a removal. The engine marks both with
//! `tree_changed`, but it also fires that, with no argument, for each rename, move or nested add inside a `_ready`. What
//! tells them apart is the call stack: whatever a callback causes fires deeper than the event that began the operation,
//! and the operation's own end fires no deeper. So each operation is a *pass*, closed by the first `tree_changed` that is as
//! shallow as its start.

use std::rc::Rc;

use log::trace;

use super::Resolver;
use super::dependent::Status;
use super::mirror::{Place, Slot};
use super::state::State;
use crate::{Host, NodeId, Plan, StackDepth};

struct Addition {
    root: Slot,
    depth: StackDepth,
}

struct Removal {
    node: NodeId,
    depth: StackDepth,
    /// The `tree_changed` that follows each removed node is yet to come, and the engine still counts it as in the tree.
    is_unfinished: bool,
}

#[derive(Default)]
pub struct Passes {
    additions: Vec<Addition>,
    removals: Vec<Removal>,
    removal_began: u64,
    /// Some entering node may have called `provided()`.
    pub any_done: bool,
}

impl Passes {
    #[inline]
    pub fn is_removing(&self) -> bool {
        !self.removals.is_empty()
    }

    #[inline]
    pub fn removal_began(&self) -> Option<u64> {
        self.is_removing().then_some(self.removal_began)
    }

    pub fn is_on_its_way_out(&self, node: NodeId) -> bool {
        self.removals.iter().any(|removal| removal.node == node && removal.is_unfinished)
    }

    #[inline]
    fn close_removals(&mut self, depth: StackDepth) {
        while self.removals.pop_if(|removal| removal.depth >= depth).is_some() {}
    }
}

impl<H: Host> Resolver<H> {
    /// A node has had its `_enter_tree`. `plan` may be left out if it would be empty.
    #[inline]
    pub fn node_added(&self, node: NodeId, parent: Option<NodeId>, plan: Option<Rc<Plan<H>>>, depth: StackDepth) {
        let mut state = self.state();
        let parent = match parent.map(|parent| (parent, state.mirror.find_in_tree(parent))) {
            None => None,
            Some((_, Some(known))) => Some(known),
            Some((parent, None)) => {
                // Added in the parent's own `_enter_tree`, which comes before the parent's announcement.
                drop(state);
                let parent = self.locate(parent);
                state = self.state();
                if !state.mirror[parent].is_in_tree() {
                    return;
                }
                Some(parent)
            }
        };
        let slot = state.mirror.find_or_insert(node);
        if !state.mirror[slot].is_in_tree() {
            state.admit(&self.host, slot, parent);
        }
        state.mirror[slot].announced = true;
        if parent.is_none_or(|parent| state.mirror[parent].place != Place::Entering) {
            state.passes.additions.push(Addition { root: slot, depth });
        } else if let Some(parent) = parent {
            state.mirror[slot].early = !state.mirror[parent].announced;
        }
        let has_state = state.mirror[slot].dependent.is_some() || state.mirror[slot].roles.is_some();
        let is_child_of_root = state.mirror[slot].depth == 1;
        match plan {
            Some(plan) => state.adopt(&self.host, slot, plan),
            None if has_state => {
                drop(state);
                let plan = self.host.plan(node);
                state = self.state();
                state.adopt(&self.host, slot, plan);
            }
            None => {}
        }
        state.hold_told();
        drop(state);
        if is_child_of_root {
            self.enrol_autoload(node);
        }
        if has_state {
            self.unload_from_outside(node);
        }
    }

    /// A node that loaded outside the tree unloads as it enters.
    fn unload_from_outside(&self, node: NodeId) {
        let mut state = self.state();
        let ticket = state.mirror.find(node).and_then(|slot| state.ticket(slot));
        if let Some(plan) = ticket.and_then(|ticket| state.begin_unloading(ticket)) {
            drop(state);
            self.call_unloaded(node, &plan);
        }
    }

    /// A node that `Host::watch_ready` was asked about has had its `_ready`.
    pub fn node_ready(&self, node: NodeId) {
        let state = self.state();
        let is_dependent = state.mirror.find(node).is_none_or(|slot| state.mirror[slot].dependent.is_some());
        drop(state);
        if !is_dependent {
            self.hold(|| self.read_supplies(node, false));
        }
    }

    /// A node has had its `_exit_tree`.
    #[inline]
    pub fn node_removed(&self, node: NodeId, depth: StackDepth) {
        {
            let mut state = self.state();
            if !state.passes.is_removing() {
                state.passes.removal_began = state.tick();
            }
            state.passes.close_removals(depth);
            state.passes.removals.push(Removal { node, depth, is_unfinished: true });
        }
        self.evict(node);
    }

    #[inline]
    fn evict(&self, node: NodeId) {
        let mut state = self.state();
        let Some(slot) = state.mirror.find_in_tree(node) else { return };
        if let Some(child) = state.mirror.first_child(slot) {
            // Added in its parent's `_exit_tree`. The engine will not announce its removal.
            let child = state.mirror[child].id;
            drop(state);
            return self.evict_stragglers(child, node);
        }
        if !state.passes.additions.is_empty() {
            state.passes.additions.retain(|addition| addition.root != slot);
        }
        let Some(departure) = state.dismiss(&self.host, slot) else { return };
        drop(state);
        if let Some(suspended) = departure.suspended {
            self.host.resume(node, suspended);
        }
        if let Some(plan) = departure.loaded_with {
            self.call_unloaded(node, &plan);
        }
    }

    #[cold]
    fn evict_stragglers(&self, child: NodeId, parent: NodeId) {
        self.evict(child);
        self.evict(parent);
    }

    #[inline]
    pub fn tree_changed(&self, depth: StackDepth) {
        let mut state = self.state();
        let passes = &mut state.passes;
        let mut has_closed = false;
        match passes.removals.last_mut() {
            Some(removal) if removal.depth < depth => {}
            Some(removal) if removal.is_unfinished => return removal.is_unfinished = false,
            Some(_) => {
                passes.close_removals(depth);
                has_closed = true;
            }
            None => {}
        }
        let mut unread = Vec::new();
        while let Some(addition) = state.passes.additions.pop_if(|addition| addition.depth >= depth) {
            state.release(addition.root, true, &mut unread);
            has_closed = true;
        }
        if !has_closed {
            return;
        }
        state.passes.any_done &= !state.passes.additions.is_empty();
        state.take_held();
        drop(state);
        for provider in unread {
            self.read_unread_supplies(provider);
        }
        self.settle();
    }

    /// Whether no node is entering or leaving.
    pub fn is_tree_at_rest(&self) -> bool {
        let passes = &self.state().passes;
        passes.additions.is_empty() && !passes.is_removing()
    }

    /// Whether the engine may be walking the node's children, and so refuse it another.
    pub fn may_be_busy(&self, node: NodeId) -> bool {
        let state = self.state();
        let Some(record) = state.mirror.find_in_tree(node).map(|slot| &state.mirror[slot]) else { return false };
        let is_setting_up = record.place == Place::Entering && record.announced && !self.host.is_ready(node);
        is_setting_up || state.passes.is_removing()
    }

    /// Ends whatever a missed event has left open. Nothing enters or leaves across frames.
    pub(super) fn close_passes(&self) {
        self.state().passes.removals.clear();
        self.tree_changed(StackDepth(0));
        self.change(State::take_held);
    }

    /// A node that `Host::watch_free` was asked about is gone.
    pub fn node_freed(&self, node: NodeId) {
        self.evict(node);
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
    fn take_held(&mut self) {
        if !self.settling.held.is_empty() && !self.passes.is_removing() {
            self.settling.dirty.append(&mut self.settling.held);
        }
    }

    /// Ends the entering of the nodes below `top`, and of `top` itself if `inclusive`, in `_ready` order. Providers whose
    /// variables are yet to be read join `unread`.
    #[inline]
    pub fn release(&mut self, top: Slot, inclusive: bool, unread: &mut Vec<NodeId>) {
        let mut slot = self.first_to_be_ready(top);
        while slot != top {
            self.release_one(slot, unread);
            slot = match (self.mirror.next_sibling(slot), self.mirror[slot].parent) {
                (Some(sibling), _) => self.first_to_be_ready(sibling),
                (None, parent) => parent.unwrap_or(top),
            };
        }
        if inclusive {
            self.release_one(top, unread);
        }
    }

    #[inline]
    fn first_to_be_ready(&mut self, mut slot: Slot) -> Slot {
        while let Some(child) = self.mirror.first_child(slot) {
            if std::mem::take(&mut self.mirror[child].early) {
                self.mirror.unlink(child, slot);
                self.mirror.link(child, slot);
            } else {
                slot = child;
            }
        }
        slot
    }

    #[inline]
    fn release_one(&mut self, slot: Slot, unread: &mut Vec<NodeId>) {
        let order = self.tick();
        let record = &mut self.mirror[slot];
        record.place = Place::Settled;
        match &mut record.dependent {
            Some(dependent) if dependent.status == Status::Entering => {
                (dependent.status, dependent.order) = (Status::Queued, order);
                self.mark_dirty(slot);
            }
            None if record.roles.is_some() => {
                if record.scope().is_some_and(|scope| scope.plan.is_some() && !scope.ever_read) {
                    unread.push(record.id);
                }
                self.count_as_loaded(slot);
            }
            _ => {}
        }
    }
}
