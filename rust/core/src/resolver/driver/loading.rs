//! The steps of one dependent: setting its variables, and calling its callbacks.

use std::rc::Rc;

use log::debug;

use super::placement::{adopt, forget, make_dependent};
use super::resolver::Resolver;
use super::state::State;
use crate::resolver::dependents::{Answer, Answers, Default};
use crate::resolver::lookup::Finding;
use crate::resolver::schedule::{Event, Failure, Status, Ticket};
use crate::resolver::tree::{Place, Slot};
use crate::{Assignment, Host, Key, Need, NodeId, PlanOf};

impl<H: Host> Resolver<H> {
    /// The dependent and its plan, unless the ticket has ended.
    #[inline]
    pub(super) fn dependent(&self, ticket: Ticket) -> Option<(NodeId, Rc<PlanOf<H>>)> {
        let state = &mut *self.state();
        state.schedule.get(ticket)?;
        Some((state.tables.tree.id(ticket.slot), Rc::clone(state.tables.dependents.plan(ticket.slot)?)))
    }

    /// Nothing has said so if its script was replaced, or if it was moved outside the tree.
    pub(super) fn refresh(&self, ticket: Ticket) {
        let Some((node, _)) = self.dependent(ticket) else { return };
        if self.state().tables.dependents.is_object(ticket.slot) {
            let state = &mut *self.state();
            if state.tables.tree.parent(ticket.slot).is_none() {
                state.schedule.start_over(&mut state.tables, &self.host, ticket.slot, Event::Leave);
            }
            return;
        }
        let plan = self.host.plan(node);
        let slot = self.locate(node);
        adopt(&mut self.state(), &self.host, slot, plan);
    }

    pub(super) fn adopt_object(&self, object: NodeId, provider: NodeId) {
        let plan = self.host.plan(object);
        let provider = self.locate(provider);
        let state = &mut *self.state();
        if self.host.is_filled(object) || !self.host.exists(object) {
            return;
        }
        let slot = state.tables.tree.find_or_insert(object);
        if state.schedule.progress(slot).is_none_or(|progress| progress.status() == Status::Idle) {
            state.tables.tree.set_parent(slot, Some(provider));
            state.tables.tree.watch_free(&self.host, slot);
            make_dependent(state, &self.host, slot, plan);
            state.tables.dependents.mark_as_object(slot);
            state.schedule.request(&mut state.tables, slot, false);
        }
    }

    /// Sets all, or if one refuses its value, none. Stops early if a setter changes the answers. Returns the opened node.
    #[inline]
    pub(super) fn set_variables(&self, ticket: Ticket, answers: Answers<H::Value>) -> Option<H::Handle> {
        self.check_early_variables(ticket, &answers);
        let (node, plan) = self.dependent(ticket)?;
        let handle = self.host.open(node)?;
        let status = self.state().schedule.get(ticket)?.status();
        if self.state().tables.dependents.given(ticket.slot).is_some() {
            let answered = || plan.needs.iter().zip(&answers).filter(|(_, answer)| !matches!(answer, Answer::Own));
            self.reset(ticket, &handle, |need| !answered().any(|(other, _)| other.name == need.name));
        }
        // A setter may move the node, which is then dealt with afresh, and must know what its variables may hold.
        {
            let state = &mut *self.state();
            state.schedule.get(ticket).filter(|progress| progress.status() == status)?;
            state.tables.dependents.set_given(ticket.slot, Rc::clone(&plan), answers.clone());
        }
        let mut rejected = None;
        for (index, (need, answer)) in plan.needs.iter().zip(&answers).enumerate() {
            let Some(assignment) = answer.assignment() else { continue };
            if need.saves_own_value {
                self.save_own_value(ticket, &handle, need);
            }
            if !self.is_still_right(ticket, status, answer)? {
                break;
            }
            if !self.host.write(&handle, need, assignment) {
                rejected = Some((index, answer.clone()));
                break;
            }
        }
        let mut state = self.state();
        state.schedule.get(ticket).filter(|progress| progress.status() == status)?;
        let Some((index, answer)) = rejected.filter(|_| status == Status::Injecting) else { return Some(handle) };
        drop(state);
        self.reset(ticket, &handle, |need| plan.needs[..index].iter().any(|set| set.name == need.name));
        let state = &mut *self.state();
        state.schedule.fail(&mut state.tables, ticket, Some(Failure::Rejected(index, answer)));
        state.schedule.end_callback(ticket);
        None
    }

    /// Sets the `live` arrays that have changed. Stops early if a setter changes the answers.
    pub(super) fn update(&self, ticket: Ticket, answers: Answers<H::Value>) -> Option<()> {
        let (node, plan) = self.dependent(ticket)?;
        let handle = self.host.open(node)?;
        for (index, (need, answer)) in plan.needs.iter().zip(answers).enumerate().filter(|(_, (need, _))| need.live) {
            self.is_still_right(ticket, Status::Loaded, &answer)?.then_some(())?;
            let mut state = self.state();
            if !state.tables.dependents.given(ticket.slot)?.1.get(index)?.is_same(&answer, node) {
                state.tables.dependents.set_given_at(ticket.slot, &plan, index, answer.clone());
                drop(state);
                self.host.write(&handle, need, answer.assignment()?);
            }
        }
        Some(())
    }

    /// `None` if a setter has moved or freed the node, which has then been dealt with afresh.
    #[inline]
    fn is_still_right(&self, ticket: Ticket, status: Status, answer: &Answer<H::Value>) -> Option<bool> {
        let state = &mut *self.state();
        if matches!(answer, Answer::Value(it) if it.description.mortal && !self.host.is_alive(it.value())) {
            state.tables.watches.invalidate(ticket.slot);
        }
        state.schedule.take_invalidated(&mut state.tables);
        state.schedule.get(ticket).filter(|progress| progress.status() == status).map(|progress| !progress.is_stale())
    }

    pub(super) fn save_own_value(&self, ticket: Ticket, handle: &H::Handle, need: &Need<H::Variable>) {
        if self.state().tables.dependents.has_own_value(ticket.slot, &need.name) {
            return;
        }
        let value = self.host.read(handle, &need.variable).map(|value| self.bin.keep(value));
        let state = &mut *self.state();
        if state.schedule.get(ticket).is_some() {
            if value.is_some() {
                state.tables.tree.watch_free(&self.host, ticket.slot);
            }
            state.tables.dependents.save_own_value(ticket.slot, &need.name, value);
        }
    }

    /// For a node that can't load: its variables that have lost their answer let go of the old one.
    pub(super) fn reset_unanswered(&self, ticket: Ticket) {
        let Some((node, plan)) = self.dependent(ticket) else { return };
        let is_answered = |need: &&Rc<Need<H::Variable>>| {
            let (finding, _) = self.state().explainer(&self.host).look_for(ticket.slot, need);
            matches!(finding, Finding::Answer(answer) if !matches!(answer, Answer::Own))
        };
        let answered: Vec<_> = plan.needs.iter().filter(is_answered).collect();
        if let Some(handle) = self.host.open(node) {
            self.reset(ticket, &handle, |need| !answered.iter().any(|other| other.name == need.name));
        }
    }

    /// Gives their own values back to those of the variables that have been set and are due.
    fn reset(&self, ticket: Ticket, handle: &H::Handle, is_due: impl Fn(&Need<H::Variable>) -> bool) -> Option<()> {
        let status = self.state().schedule.get(ticket)?.status();
        for index in 0.. {
            let mut state = self.state();
            state.schedule.get(ticket).filter(|progress| progress.status() == status)?;
            let (plan, given) = state.tables.dependents.given(ticket.slot)?;
            let need = plan.needs.get(index)?;
            if matches!(given.get(index)?, Answer::Own) || !is_due(need) {
                continue;
            }
            let need = Rc::clone(need);
            let own = state.tables.dependents.take_back(ticket.slot, index).or((!need.saves_own_value).then_some(None));
            drop(state);
            if let Some(own) = own.filter(|own| own.is_some() || need.optional || !need.has_setter) {
                self.host.write(handle, &need, Assignment::Own(own.as_deref()));
            }
        }
        None
    }

    #[inline]
    pub(super) fn load(&self, ticket: Ticket, handle: Option<H::Handle>) -> Option<()> {
        let (node, plan) = self.dependent(ticket)?;
        let handle = handle.or_else(|| self.host.open(node))?;
        if plan.has_first_loaded && self.is_still_right(ticket, Status::Injecting, &Answer::Own)? {
            self.host.call_first_loaded(&handle, &plan);
        }
        let is_object = self.before_loading(ticket, node)?;
        self.host.call_loaded(&handle, &plan);
        if is_object {
            forget(&mut self.state(), &self.host, node);
            return None;
        }
        let is_still_here = || self.state().schedule.get(ticket).map(|_| ());
        if !plan.provides.is_empty() {
            is_still_here()?;
            self.publish(node, false);
        }
        is_still_here()?;
        self.host.emit_loaded(&handle, &plan);
        let scripts = {
            let state = &mut *self.state();
            state.schedule.get(ticket)?;
            state.schedule.end_callback(ticket);
            let scripts = state.schedule.take_awaiting_scripts(ticket.slot);
            state.schedule.wake_waiters(&state.tables.watches, ticket.slot);
            scripts
        };
        scripts.iter().for_each(|waiter| self.host.end_wait(waiter, true));
        Some(())
    }

    /// Whatever may run user code comes first, since a node that counts as loaded must get its `_loaded` next. Returns whether
    /// it is a provided object, or `None` if it is not to load after all.
    #[inline]
    fn before_loading(&self, ticket: Ticket, node: NodeId) -> Option<bool> {
        if log::log_enabled!(log::Level::Debug) {
            let text = self.describe_loading(ticket.slot);
            debug!("{}", text.trim_end());
        }
        if self.state().schedule.take_hold(ticket) {
            self.host.release(node);
        }
        let state = &mut *self.state();
        state.schedule.begin_loading(&mut state.tables, &self.host, ticket).then_some(())?;
        let is_object = state.tables.dependents.is_object(ticket.slot);
        if is_object {
            self.host.mark_filled(node);
        }
        Some(is_object)
    }

    pub(super) fn unload(&self, ticket: Ticket, plan: &PlanOf<H>) {
        let Some((node, _)) = self.dependent(ticket) else { return };
        let path = log::log_enabled!(log::Level::Debug).then(|| self.host.path(node));
        if let Some(handle) = self.host.open(node) {
            self.host.call_unloaded(&handle, plan);
        }
        path.inspect(|path| debug!("{path} unloads"));
        self.state().schedule.end_callback(ticket);
    }

    pub(super) fn hold(&self, ticket: Ticket, was_running: bool) {
        if let Some((node, _)) = self.dependent(ticket).filter(|_| self.state().schedule.give_hold(ticket)) {
            self.host.hold(node, was_running);
        }
    }

    pub(super) fn retire(&self, ticket: Ticket) -> Option<()> {
        let (node, _) = self.dependent(ticket)?;
        self.reset(ticket, &self.host.open(node)?, |_| true);
        self.dismiss(ticket, |state| !state.tables.dependents.wants_loading(ticket.slot))
    }

    /// Makes a dependent an ordinary node, if that `is_due` still once it has been released.
    pub(super) fn dismiss(&self, ticket: Ticket, is_due: impl FnOnce(&State<H>) -> bool) -> Option<()> {
        let (node, _) = self.dependent(ticket)?;
        if self.state().schedule.take_hold(ticket) {
            self.host.release(node);
        }
        let state = &mut *self.state();
        state.schedule.get(ticket)?;
        is_due(state).then_some(())?;
        state.schedule.unregister(ticket.slot);
        state.tables.dependents.remove(ticket.slot);
        state.tables.watches.renew(ticket.slot);
        state.tables.variables.expect(ticket.slot, false);
        state.schedule.wake_waiters(&state.tables.watches, ticket.slot);
        if state.tables.tree.place(ticket.slot) == Place::Settled {
            state.schedule.count_as_loaded(&state.tables, ticket.slot);
        }
        Some(())
    }

    /// Calls a lazy default of the node from which `slot` looks.
    pub(super) fn make_default(&self, slot: Slot, key: &Key) -> Option<()> {
        let (slot, node, lazy) = {
            let tables = &mut self.state().tables;
            let slot = Some(tables.viewpoint(slot)).filter(|slot| tables.tree.has(*slot))?;
            matches!(tables.dependents.default(slot, key)?, Default::Lazy(_)).then_some(())?;
            // It counts as made already, so a maker that asks for its own key doesn't recurse.
            (slot, tables.tree.id(slot), tables.dependents.replace_default(slot, key, Default::Made(None))?)
        };
        let Default::Lazy(maker) = lazy else { return None };
        let made = self.host.make_default(node, &maker).and_then(|value| self.take_value(value, None, None));
        let dependents = &mut self.state().tables.dependents;
        matches!(dependents.default(slot, key)?, Default::Made(_)).then_some(())?;
        dependents.replace_default(slot, key, Default::Made(made)).map(drop)
    }
}
