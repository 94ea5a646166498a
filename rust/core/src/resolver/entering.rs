//! Following nodes into the tree.
//!
//! Loading must wait for the end of an `add_child`. The engine marks that with `tree_changed`, but it also fires that, with
//! no argument, for each rename, move or nested add inside a `_ready`. What tells them apart is the call stack: whatever a
//! callback causes fires deeper than the `node_added` that began the addition, and its own end fires no deeper. So an
//! addition is closed by the first `tree_changed` that is as shallow as its start.

use std::rc::Rc;

use super::Resolver;
use super::dependent::Status;
use super::mirror::{Place, Slot};
use super::state::State;
use crate::{Host, NodeId, Plan, StackDepth};

struct Addition {
    root: Slot,
    depth: StackDepth,
}

/// The additions under way, the outermost first.
#[derive(Default)]
pub struct Additions {
    open: Vec<Addition>,
    /// Some entering node may have called `provided()`.
    pub any_done: bool,
}

impl Additions {
    /// The root of an addition has left again before its end.
    #[inline]
    pub fn abandon(&mut self, root: Slot) {
        self.open.retain(|addition| addition.root != root);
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
            state.additions.open.push(Addition { root: slot, depth });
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

    #[inline]
    pub fn tree_changed(&self, depth: StackDepth) {
        let mut state = self.state();
        if state.removals.claims(depth) || state.additions.open.last().is_none_or(|last| last.depth < depth) {
            return;
        }
        let mut unread = Vec::new();
        while let Some(addition) = state.additions.open.pop_if(|addition| addition.depth >= depth) {
            state.release(addition.root, true, &mut unread);
        }
        state.additions.any_done &= !state.additions.open.is_empty();
        let is_uneventful = unread.is_empty() && !state.settling.has_work() && state.settling.held.is_empty();
        if is_uneventful && state.tasks.is_empty() {
            return;
        }
        drop(state);
        for provider in unread {
            self.read_unread_supplies(provider);
        }
        self.finish_operation();
    }

    /// Settles what an addition or a removal has disturbed, now that it is over.
    #[inline]
    pub(super) fn finish_operation(&self) {
        {
            let state = &mut *self.state();
            if !state.settling.held.is_empty() && state.removals.under_way(&self.host).is_none() {
                state.settling.dirty.append(&mut state.settling.held);
            }
        }
        self.settle();
        if !self.state().tasks.is_empty() {
            self.run_tasks();
        }
    }

    /// A task that changes the tree comes back here, and must not run the next one inside itself.
    fn run_tasks(&self) {
        if std::mem::replace(&mut self.state().is_running_tasks, true) {
            return;
        }
        while let Some(task) = self.next_task() {
            task();
        }
        self.state().is_running_tasks = false;
    }

    /// Runs `task` when no node is entering or leaving any more, and all that they changed has taken effect.
    pub fn after_tree_operation(&self, task: impl FnOnce() + 'static) {
        let mut state = self.state();
        state.tasks.push_back(Box::new(task));
        state.await_end_of_removal(&self.host);
    }

    #[inline]
    fn next_task(&self) -> Option<Box<dyn FnOnce()>> {
        let state = &mut *self.state();
        let is_due = !state.tasks.is_empty()
            && state.additions.open.is_empty()
            && state.removals.under_way(&self.host).is_none();
        state.tasks.pop_front_if(|_| is_due)
    }

    /// Whether the engine may be walking the node's children, and so refuse it another.
    pub fn may_be_busy(&self, node: NodeId) -> bool {
        let state = &mut *self.state();
        let Some(record) = state.mirror.find_in_tree(node).map(|slot| &state.mirror[slot]) else { return false };
        let is_setting_up = record.place == Place::Entering && record.announced && !self.host.is_ready(node);
        is_setting_up || state.removals.under_way(&self.host).is_some()
    }

    /// Ends whatever a missed event has left open. Nothing enters or leaves across frames.
    pub(super) fn close_operations(&self) {
        self.state().forget_removals();
        self.tree_changed(StackDepth(0));
        self.finish_operation();
    }
}

impl<H: Host> State<H> {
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
                if record.scope().is_some_and(|scope| scope.plan.is_some() && !scope.fresh) {
                    unread.push(record.id);
                }
                self.count_as_loaded(slot);
            }
            _ => {}
        }
    }
}
