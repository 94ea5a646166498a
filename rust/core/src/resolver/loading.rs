//! One dependent's steps: unload it, judge it, and load it or leave it waiting.

use std::rc::Rc;

use log::{debug, trace};

use super::Resolver;
use super::answer::Answers;
use super::dependent::{Status, Ticket};
use super::judge::{Verdict, Waiting};
use super::mirror::Slot;
use super::state::State;
use crate::{Host, NodeId, Plan, Problem, ProblemKind};

/// A node whose variables are set, and whose `_loaded` comes next.
pub struct Injected<H: Host> {
    ticket: Ticket,
    node: NodeId,
    handle: H::Handle,
    plan: Rc<Plan<H>>,
}

impl<H: Host> Resolver<H> {
    /// Takes a dirty node one step. If it then waits, and may be on a cycle that isn't fully known yet, it joins `stuck`.
    #[inline]
    pub(super) fn advance(&self, ticket: Ticket, stuck: &mut Vec<Ticket>) {
        let (node, is_fresh) = {
            let state = self.state();
            let record = &state.mirror[ticket.slot];
            let is_queued = record.dependent.as_ref().is_some_and(|dependent| dependent.status == Status::Queued);
            (record.id, record.is_in_tree() && is_queued)
        };
        if !is_fresh {
            // Nothing has said so if its script was replaced, or if it was moved outside the tree.
            let plan = self.host.plan(node);
            let slot = self.locate(node);
            self.state().adopt(&self.host, slot, plan);
        }
        let Some((is_loaded, wants_loading)) = self
            .state()
            .dependent(ticket)
            .map(|dependent| (dependent.status == Status::Loaded, dependent.wants_loading()))
        else {
            return;
        };
        if is_loaded {
            return self.recheck(ticket, node);
        }
        if !wants_loading {
            return self.retire(ticket, node);
        }
        let verdict = self.state().judge(&self.host, ticket.slot);
        match verdict {
            Verdict::Ready(answers) => {
                if let Some(injected) = self.prepare(ticket, node, answers) {
                    self.load(injected);
                }
            }
            Verdict::MakeDefault(key) => {
                self.while_busy(ticket, || self.make_default(ticket, &key));
                self.state().mark_again(ticket);
            }
            Verdict::TooEarly => self.state().set_status(ticket, Status::Entering),
            Verdict::Fail => {
                self.state().fail(ticket, None);
                self.restore_unanswered(ticket, node);
            }
            Verdict::Wait(waiting, answers) => {
                trace!("{} waits", self.host.path(node));
                let lacks_answer = waiting.lacks_answer;
                let may_close_cycle = self.state().wait(ticket, waiting, answers);
                if lacks_answer {
                    self.restore_unanswered(ticket, node);
                }
                if may_close_cycle { self.untangle(vec![ticket]) } else { stuck.push(ticket) }
            }
        }
    }

    /// Unloads a loaded node if its answers have changed.
    fn recheck(&self, ticket: Ticket, node: NodeId) {
        let plan = {
            let mut state = self.state();
            let verdict = state.judge(&self.host, ticket.slot);
            let Some(dependent) = state.dependent(ticket) else { return };
            let has_same_plan = dependent.loaded_with.as_ref().is_some_and(|plan| Rc::ptr_eq(plan, &dependent.plan));
            let has_same_answers = matches!(verdict, Verdict::Ready(answers) if answers == dependent.answers);
            if has_same_plan && has_same_answers && !dependent.forced {
                return;
            }
            dependent.status = Status::Queued;
            state.begin_unloading(ticket)
        };
        if let Some(plan) = plan {
            self.while_busy(ticket, || self.call_unloaded(node, &plan));
        }
        self.state().mark_again(ticket);
    }

    pub(super) fn call_unloaded(&self, node: NodeId, plan: &Plan<H>) {
        debug!("{} unloads", self.host.path(node));
        if let Some(handle) = self.host.open(node) {
            self.host.call_unloaded(&handle, plan);
        }
    }

    /// Sets the node's variables.
    #[inline]
    pub(super) fn prepare(&self, ticket: Ticket, node: NodeId, answers: Answers<H>) -> Option<Injected<H>> {
        let plan = {
            let mut state = self.state();
            state.dependent(ticket)?.busy = false;
            if !state.count_loading(ticket.slot) {
                state.fail(ticket, Some(self.endless(node)));
                return None;
            }
            let dependent = state.dependent(ticket)?;
            (dependent.status, dependent.busy, dependent.forced) = (Status::Injecting, true, false);
            Rc::clone(&dependent.plan)
        };
        let handle = self.host.open(node)?;
        let outcome = self.set_variables(ticket, &handle, &plan, &answers);
        let mut state = self.state();
        let dependent = state.dependent(ticket)?;
        if let Err(index) = outcome {
            dependent.busy = false;
            let problem = state.rejection(&self.host, node, &plan.needs[index], &answers[index]);
            state.fail(ticket, Some(problem));
            return None;
        }
        dependent.answers = answers;
        Some(Injected { ticket, node, handle, plan })
    }

    #[inline]
    pub(super) fn load(&self, Injected { ticket, node, handle, plan }: Injected<H>) {
        let suspended = {
            let mut state = self.state();
            let Some(dependent) = state.dependent(ticket) else { return };
            if dependent.dirty {
                // A setter, or a node that was to load with this one, has changed its answers already.
                (dependent.status, dependent.busy) = (Status::Queued, false);
                return state.mark_again(ticket);
            }
            dependent.status = Status::Loaded;
            dependent.loaded_with = Some(Rc::clone(&plan));
            if self.host.hears_unloading(&plan) {
                dependent.watch_exiting(&self.host, node);
            }
            dependent.blocked.take().and_then(|blocked| blocked.suspended)
        };
        if log::log_enabled!(log::Level::Debug) {
            debug!("{}", self.explain(node).trim_end());
        }
        if let Some(suspended) = suspended {
            self.host.resume(node, suspended);
        }
        self.host.call_loaded(&handle, &plan);
        let is_still_here = || self.state().dependent(ticket).is_some();
        if !plan.supplies.is_empty() && is_still_here() {
            self.read_supplies(node, false);
        }
        if is_still_here() {
            self.host.emit_loaded(&handle, &plan);
        }
        let waiters = self.state().finish_loading(ticket);
        for waiter in waiters {
            self.host.end_wait(&waiter);
        }
    }

    /// Ends the state of a node that no longer depends on anything.
    fn retire(&self, ticket: Ticket, node: NodeId) {
        self.restore(ticket, node, |_| true);
        let suspended = {
            let state = &mut *self.state();
            let Some(dependent) = state.dependent(ticket) else { return };
            let suspended = dependent.blocked.take().and_then(|blocked| blocked.suspended);
            state.mirror[ticket.slot].dependent = None;
            state.stamps.renew(ticket.slot);
            state.count_as_loaded(ticket.slot);
            suspended
        };
        if let Some(suspended) = suspended {
            self.host.resume(node, suspended);
        }
        self.read_unread_supplies(node);
    }

    pub(super) fn while_busy(&self, ticket: Ticket, callback: impl FnOnce()) {
        let set_busy = |busy| self.state().dependent(ticket).map(|dependent| dependent.busy = busy);
        set_busy(true);
        callback();
        set_busy(false);
    }

    fn endless(&self, node: NodeId) -> Problem {
        let message = "has been stopped, because each time it loads it makes itself load again, without end. A `_loaded` \
                       or `_unloaded` provides a new value that the node depends on, moves it, or calls `depend` on it, \
                       directly or through other nodes. Do that only when something has changed.";
        Problem { node, path: self.host.path(node), kind: ProblemKind::Endless, key: None, message: message.into() }
    }
}

impl<H: Host> State<H> {
    fn set_status(&mut self, ticket: Ticket, status: Status) {
        if let Some(dependent) = self.dependent(ticket) {
            dependent.status = status;
        }
    }

    pub fn mark_again(&mut self, ticket: Ticket) {
        if self.dependent(ticket).is_some() {
            self.mark_dirty(ticket.slot);
        }
    }

    /// The plan whose `_unloaded` is due, if the node is loaded.
    #[inline]
    pub fn begin_unloading(&mut self, ticket: Ticket) -> Option<Rc<Plan<H>>> {
        let dependent = self.dependent(ticket)?;
        dependent.answers.clear();
        let plan = dependent.loaded_with.take()?;
        if let Some(scope) = self.mirror[ticket.slot].scope_mut() {
            scope.fresh = false;
        }
        Some(plan)
    }

    /// Returns the scripts that awaited this.
    #[inline]
    fn finish_loading(&mut self, ticket: Ticket) -> Vec<crate::kept::Kept<H::Value>> {
        let Some(dependent) = self.dependent(ticket) else { return Vec::new() };
        dependent.busy = false;
        if dependent.dirty {
            self.mark_dirty(ticket.slot);
        }
        self.tell_load_watchers(ticket.slot);
        let record = &mut self.mirror[ticket.slot];
        let still_awaited = record.scope().is_some_and(|scope| scope.has_reservations());
        if let Some(dependent) = &mut record.dependent {
            dependent.awaited &= still_awaited;
        }
        record.roles.as_mut().map_or_else(Vec::new, |roles| std::mem::take(&mut roles.waiters))
    }

    /// For a node with no dependencies, which has entered.
    #[inline]
    pub fn count_as_loaded(&mut self, slot: Slot) {
        if let Some(roles) = &mut self.mirror[slot].roles {
            self.settling.due.append(&mut roles.waiters);
            self.tell_load_watchers(slot);
        }
    }

    pub fn fail(&mut self, ticket: Ticket, problem: Option<Problem>) {
        let Some(dependent) = self.dependent(ticket) else { return };
        dependent.status = Status::Failed;
        dependent.answers.clear();
        let blocked = dependent.blocked();
        blocked.problem = problem;
        blocked.waits.clear();
        self.settling.blocked.push(ticket);
        self.tell_load_watchers(ticket.slot);
    }

    /// True if some node waits for this one, and all that this one waits for have been judged.
    fn wait(&mut self, ticket: Ticket, waiting: Waiting, answers: Answers<H>) -> bool {
        let awaited = waiting.waits.iter().filter_map(|wait| self.mirror[wait.on].dependent.as_ref());
        let last_pending = awaited.filter(|dependent| dependent.is_pending()).map(|dependent| dependent.order).max();
        let Some(dependent) = self.dependent(ticket) else { return false };
        let was_queued = std::mem::replace(&mut dependent.status, Status::Waiting) == Status::Queued;
        let (awaited, supplies) = (dependent.awaited, !dependent.plan.supplies.is_empty());
        // It keeps a full set, to load with should its cycle be found before anything changes.
        dependent.answers = if waiting.lacks_answer { Answers::new() } else { answers };
        let blocked = dependent.blocked();
        (blocked.problem, blocked.last_awaited) = (None, last_pending.unwrap_or(0));
        Waiting {
            waits: blocked.waits,
            lacks_answer: blocked.lacks_answer,
            lacks_component: blocked.lacks_component,
        } = waiting;
        self.settling.blocked.push(ticket);
        if was_queued && supplies {
            // Those who expected fresh values from it make do with the ones that it has.
            self.tell_load_watchers(ticket.slot);
        }
        awaited && last_pending.is_none()
    }
}
