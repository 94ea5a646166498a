//! `PROVIDE` variables: reserved when their node appears, and read when it is ready or has loaded.

use std::rc::Rc;

use log::debug;

use super::Resolver;
use super::answer::Given;
use super::mirror::{Place, Slot};
use super::scope::{Content, Offer, Source};
use super::state::State;
use crate::{Host, NodeId, Plan, Supply};

impl<H: Host> Resolver<H> {
    /// Publishes a node's `PROVIDE` variables now. In its `_ready` or `_loaded`, also lets those below it load.
    pub fn provided(&self, node: NodeId) {
        self.locate(node);
        self.read_supplies(node, true);
        let mut unread = Vec::new();
        {
            let mut state = self.state();
            let Some(slot) = state.mirror.find(node) else { return };
            let record = &mut state.mirror[slot];
            if record.place == Place::Entering && record.announced && self.host.is_ready(node) {
                record.place = Place::Done;
                state.additions.any_done = true;
                state.release(slot, false, &mut unread);
            }
            state.tell_load_watchers(slot);
        }
        for provider in unread {
            self.read_unread_supplies(provider);
        }
        self.settle();
    }

    pub(super) fn read_unread_supplies(&self, node: NodeId) {
        let state = self.state();
        let is_unread =
            state.mirror.find(node).and_then(|slot| state.mirror[slot].scope()).is_some_and(|scope| !scope.fresh);
        drop(state);
        if is_unread {
            self.read_supplies(node, false);
        }
    }

    /// Reads the variables together, and marks whom they concern. `manual` ones are read only `on_request`.
    pub(super) fn read_supplies(&self, node: NodeId, on_request: bool) {
        let state = self.state();
        let plan = state.mirror.find(node).and_then(|slot| state.mirror[slot].scope()?.plan.clone());
        drop(state);
        let (Some(plan), Some(handle)) = (plan, self.host.open(node)) else { return };
        let read = |supply: &Supply<H::Variable>| {
            let value = self.host.read(&handle, &supply.variable)?;
            let value = if supply.view { self.host.view(&value) } else { value };
            self.give(value, Some(node), Some(supply.name.clone()))
        };
        let due = plan.supplies.iter().filter(|supply| on_request || !supply.manual);
        let values: Vec<_> = due.map(|supply| (supply, read(supply))).collect();

        let mut state = self.state();
        let Some(slot) = state.mirror.find(node) else { return };
        debug!("{} publishes its variables", self.host.path(node));
        for (supply, given) in values {
            if on_request || !state.is_overruled(slot, supply) {
                state.publish(&self.host, slot, supply, given);
            }
        }
        let scope = state.scope(slot);
        (scope.ever_read, scope.fresh) = (true, true);
        state.mark_told();
    }
}

impl<H: Host> State<H> {
    pub fn adopt_supplies(&mut self, host: &H, slot: Slot, plan: &Rc<Plan<H>>) {
        let old = self.scope(slot).plan.replace(Rc::clone(plan));
        let declares = |plan: &Plan<H>, supply: &Supply<H::Variable>| {
            plan.supplies.iter().any(|other| other.name == supply.name && other.keys == supply.keys)
        };
        if old.as_ref().is_none_or(|old| !Rc::ptr_eq(old, plan)) {
            for gone in old.iter().flat_map(|old| &old.supplies).filter(|supply| !declares(plan, supply)) {
                self.retract_supply(slot, gone);
            }
            for new in plan.supplies.iter().filter(|supply| old.as_ref().is_none_or(|old| !declares(old, supply))) {
                let scope = self.scope(slot);
                (scope.ever_read, scope.fresh) = (false, false);
                self.reserve_supply(host, slot, new);
            }
        }
        let record = &self.mirror[slot];
        if record.announced && record.place == Place::Entering && !plan.is_dependent() && !host.is_ready(record.id) {
            host.watch_ready(record.id);
        }
    }

    /// What a script has said with `provide` stands until it says otherwise, whenever the variable happens to be read.
    fn is_overruled(&mut self, slot: Slot, supply: &Supply<H::Variable>) -> bool {
        let key = &supply.keys[0];
        let is_called =
            |offer: &Rc<Offer<H>>| offer.source == Source::Call && offer.key() == key && offer.given().is_some();
        !supply.fallback && self.scope(slot).offers(key).iter().any(is_called)
    }

    fn publish(&mut self, host: &H, slot: Slot, supply: &Supply<H::Variable>, given: Option<Rc<Given<H>>>) {
        match given {
            Some(given) => drop(self.offer(host, slot, offer_of(supply, Content::Value(given)))),
            None if supply.optional => self.retract_supply(slot, supply),
            None => self.reserve_supply(host, slot, supply),
        }
    }

    fn reserve_supply(&mut self, host: &H, slot: Slot, supply: &Supply<H::Variable>) {
        let own = Source::Variable(supply.name.clone());
        let answers_it = |offer: &Rc<Offer<H>>| offer.source != own && offer.given().is_some() && !offer.fallback;
        if self.scope(slot).offers(&supply.keys[0]).iter().any(answers_it) {
            self.retract_supply(slot, supply);
        } else {
            self.offer(host, slot, offer_of(supply, Content::Reserved));
        }
    }

    fn retract_supply(&mut self, slot: Slot, supply: &Supply<H::Variable>) {
        let own = Source::Variable(supply.name.clone());
        if let Some(offer) = self.scope(slot).offers(&supply.keys[0]).iter().find(|offer| offer.source == own).cloned()
        {
            self.retract(slot, &offer);
        }
    }
}

fn offer_of<H: Host>(supply: &Supply<H::Variable>, content: Content<H>) -> Offer<H> {
    Offer {
        keys: supply.keys.clone(),
        source: Source::Variable(supply.name.clone()),
        fallback: supply.fallback,
        content,
    }
}
