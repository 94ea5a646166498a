//! Putting nodes into the mirror and taking them out.

use std::rc::Rc;

use super::Resolver;
use super::dependent::{Dependent, Status};
use super::mirror::{Place, Slot};
use super::scope::Scope;
use super::state::{AutoloadNode, State};
use crate::{Host, NodeId, Plan};

/// What is owed to a dependent that has left the tree.
pub struct Departure<H: Host> {
    pub loaded_with: Option<Rc<Plan<H>>>,
    pub suspended: Option<u8>,
}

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
                && !state.passes.is_on_its_way_out(id)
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
        let stay = self.tick() as u32;
        self.stamps.renew(slot);
        let record = &mut self.mirror[slot];
        record.forget_class();
        if let Some(dependent) = &mut record.dependent {
            (dependent.status, dependent.stay, dependent.blocked) = (Status::Entering, stay, None);
            (dependent.dirty, dependent.busy) = (false, false);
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

    /// Takes a childless node out of the tree.
    #[inline]
    pub fn dismiss(&mut self, host: &H, slot: Slot) -> Option<Departure<H>> {
        if let Some(parent) = self.mirror[slot].parent {
            self.leave_family(host, slot, parent);
            self.mirror.unlink(slot, parent);
        }
        let record = &mut self.mirror[slot];
        (record.place, record.parent, record.above) = (Place::Outside, None, None);
        (record.announced, record.early) = (false, false);
        let is_plain = record.dependent.is_none() && record.roles.is_none() && !record.watched_for_free;
        let departure = if is_plain {
            self.mirror.remove(slot);
            None
        } else {
            self.dismiss_with_state(host, slot)
        };
        self.hold_told();
        departure
    }

    fn dismiss_with_state(&mut self, host: &H, slot: Slot) -> Option<Departure<H>> {
        let now = self.tick();
        let loaded_with = self.ticket(slot).and_then(|ticket| self.begin_unloading(ticket));
        self.stamps.renew(slot);
        let record = &mut self.mirror[slot];
        let departure = record.dependent.as_mut().map(|dependent| {
            (dependent.status, dependent.stay) = (Status::Idle, now as u32);
            (dependent.dirty, dependent.busy, dependent.forced) = (false, false, false);
            Departure { loaded_with, suspended: dependent.blocked.take().and_then(|blocked| blocked.suspended) }
        });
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
        departure
    }

    fn tell_of_autoloads(&mut self) {
        std::mem::replace(&mut self.autoload_watchers, Scope::new()).tell_all(&mut self.told);
    }
}
