//! Putting nodes into the mirror and taking them out.

use std::rc::Rc;

use super::Resolver;
use super::dependent::{Dependent, Status};
use super::mirror::{Place, Slot};
use super::scope::Scope;
use super::state::{AutoloadNode, State};
use crate::{Host, NodeId, Plan};

impl<H: Host> Resolver<H> {
    /// The node's record, ready for lookups, whether the node is in the tree, in its `_enter_tree`, or outside.
    pub(super) fn locate(&self, node: NodeId) -> Slot {
        let mut unknown = Vec::new();
        let mut next = Some(node);
        while let Some(id) = next.filter(|id| self.state().mirror.find_in_tree(*id).is_none()) {
            unknown.push((id, self.host.plan(id)));
            next = self.host.parent(id);
        }
        let mut state = self.state();
        let mut parent = next.and_then(|id| state.mirror.find(id));
        for (id, plan) in unknown.into_iter().rev() {
            let is_entering = parent.is_none_or(|parent| state.mirror[parent].is_in_tree())
                && !state.removals.is_exiting(id)
                && self.host.is_inside_tree(id);
            let slot = if is_entering { state.mirror.find_or_insert(id) } else { state.remember(&self.host, id) };
            if is_entering {
                state.admit(&self.host, slot, parent);
            } else {
                // Nothing says when a node outside the tree becomes a provider above a dependent, so each counts as one.
                if id != node {
                    state.scope(slot);
                }
                state.mirror[slot].forget_class();
                state.mirror.hang(slot, parent);
            }
            state.adopt(&self.host, slot, plan);
            parent = Some(slot);
        }
        state.hold_told();
        parent.unwrap_or_else(|| state.remember(&self.host, node))
    }

    pub(super) fn enrol_autoload(&self, node: NodeId) {
        let Some(autoload) = self.host.autoload(node) else { return };
        let Some(given) = self.give(self.host.value_of(node), None, None) else { return };
        let mut state = self.state();
        let Some(slot) = state.mirror.find_in_tree(node) else { return };
        state.scope(slot).is_autoload = true;
        let place = state.autoloads.partition_point(|other| other.rank < autoload.rank);
        let class = self.host.class(node);
        state.autoloads.insert(place, AutoloadNode { slot, rank: autoload.rank, name: autoload.name, class, given });
        state.tell_of_autoloads();
        state.hold_told();
    }
}

impl<H: Host> State<H> {
    #[inline]
    pub fn admit(&mut self, host: &H, slot: Slot, parent: Option<Slot>) {
        self.mirror[slot].place = Place::Entering;
        self.mirror.hang(slot, parent);
        if self.mirror[slot].roles.is_some() || self.mirror[slot].dependent.is_some() {
            self.readmit(slot);
        }
        if let Some(parent) = parent {
            self.mirror.link(slot, parent);
            self.join_family(host, slot, parent);
        }
    }

    fn readmit(&mut self, slot: Slot) {
        // One that loaded outside the tree stays loaded until it is announced, and can be told.
        let loaded_with = self.end_stay(slot, Status::Entering);
        let record = &mut self.mirror[slot];
        record.forget_class();
        if let Some(dependent) = &mut record.dependent {
            dependent.loaded_with = loaded_with;
        }
        if let Some(roles) = &mut record.roles {
            roles.presence_watchers.tell(&mut self.told);
            if let Some(scope) = &mut roles.scope {
                scope.fresh = false;
            }
        }
    }

    /// Gives a node its script's plan.
    #[inline]
    pub fn adopt(&mut self, host: &H, slot: Slot, plan: Rc<Plan<H>>) {
        if !plan.supplies.is_empty() || self.mirror[slot].scope().is_some_and(|scope| scope.plan.is_some()) {
            self.adopt_supplies(host, slot, &plan);
        }
        match &mut self.mirror[slot].dependent {
            Some(dependent) => dependent.plan = plan,
            None if plan.is_dependent() => self.make_dependent(slot, plan),
            None => {}
        }
    }

    #[inline]
    pub fn make_dependent(&mut self, slot: Slot, plan: Rc<Plan<H>>) {
        let order = self.tick();
        let mut dependent = Box::new(Dependent::new(plan, order as u32));
        dependent.order = order;
        dependent.status = match self.mirror[slot].place {
            Place::Outside => Status::Idle,
            Place::Entering | Place::Done => Status::Entering,
            Place::Settled => Status::Queued,
        };
        self.mirror[slot].dependent = Some(dependent);
    }

    /// Cancels all that is under way for a dependent. Returns the plan whose `_unloaded` is due, if it was loaded.
    pub fn end_stay(&mut self, slot: Slot, status: Status) -> Option<Rc<Plan<H>>> {
        let loaded_with = self.begin_unloading(self.ticket(slot)?);
        let stay = self.tick() as u32;
        self.stamps.renew(slot);
        let dependent = self.mirror[slot].dependent.as_mut()?;
        (dependent.status, dependent.stay) = (status, stay);
        (dependent.dirty, dependent.busy, dependent.forced) = (false, false, false);
        // Flags that could not be put back on the way out are put back when the node next loads.
        if let Some(suspended) = dependent.blocked.take().and_then(|blocked| blocked.suspended) {
            dependent.blocked().suspended = Some(suspended);
        }
        loaded_with
    }

    /// Takes a childless node out of the tree. Returns the plan whose `_unloaded` is still due.
    #[inline]
    pub fn dismiss(&mut self, host: &H, slot: Slot) -> Option<Rc<Plan<H>>> {
        if let Some(parent) = self.mirror[slot].parent {
            self.leave_family(host, slot, parent);
            self.mirror.unlink(slot, parent);
        }
        let record = &mut self.mirror[slot];
        (record.place, record.parent, record.above) = (Place::Outside, None, None);
        (record.announced, record.early) = (false, false);
        let is_plain = record.dependent.is_none() && record.roles.is_none() && !record.watched_for_free;
        let loaded_with = if is_plain {
            self.mirror.remove(slot);
            None
        } else {
            self.dismiss_with_state(host, slot)
        };
        self.hold_told();
        loaded_with
    }

    fn dismiss_with_state(&mut self, host: &H, slot: Slot) -> Option<Rc<Plan<H>>> {
        let now = self.tick();
        let loaded_with = self.end_stay(slot, Status::Idle);
        self.break_up_cohorts_below(slot);
        let record = &mut self.mirror[slot];
        let mut was_autoload = false;
        if let Some(roles) = &mut record.roles {
            (roles.family, roles.left_at) = (None, now);
            roles.presence_watchers.tell(&mut self.told);
            roles.load_watchers.tell(&mut self.told);
            was_autoload = roles.scope.as_mut().is_some_and(|scope| std::mem::take(&mut scope.is_autoload));
            if roles.scope.is_none() && !roles.is_value && roles.waiters.is_empty() {
                record.roles = None;
            }
        }
        let id = record.id;
        if record.dependent.is_some() || record.roles.is_some() || record.watched_for_free {
            self.remember(host, id);
        } else {
            self.mirror.remove(slot);
        }
        if was_autoload {
            self.autoloads.retain(|autoload| autoload.slot != slot);
            self.tell_of_autoloads();
        }
        loaded_with
    }

    fn tell_of_autoloads(&mut self) {
        std::mem::replace(&mut self.autoload_watchers, Scope::new()).tell_all(&mut self.told);
    }
}
