//! Setting a dependent's variables, and putting back what they held.

use std::rc::Rc;

use super::Resolver;
use super::answer::{Answer, Answers};
use super::dependent::{Original, Ticket};
use super::lookup::{Asker, Finding};
use crate::{Assignment, Host, Key, Need, NodeId, Plan};

impl<H: Host> Resolver<H> {
    /// Sets all, or else none and gives the index of the one that refused its value.
    #[inline]
    pub(super) fn set_variables(
        &self,
        ticket: Ticket,
        handle: &H::Handle,
        plan: &Plan<H>,
        answers: &Answers<H>,
    ) -> Result<(), usize> {
        let was_injected = self.state().dependent(ticket).is_some_and(|dependent| !dependent.originals.is_empty());
        if was_injected {
            let answered = || plan.needs.iter().zip(answers).filter(|(_, answer)| !matches!(answer, Answer::Keep));
            self.restore_through(ticket, handle, |name| !answered().any(|(need, _)| need.name == *name));
        }
        for (index, (need, answer)) in plan.needs.iter().zip(answers).enumerate() {
            let Some(assignment) = answer.assignment() else { continue };
            if !(was_injected && self.has_original(ticket, need)) {
                let value = self.host.read(handle, &need.variable).map(|value| Box::new(self.bin.keep(value)));
                let mut state = self.state();
                // A getter or a setter has moved or freed the node, which has then been dealt with afresh.
                let Some(dependent) = state.dependent(ticket) else { return Ok(()) };
                dependent.originals.push(Original { need: Rc::clone(need), value });
            }
            if !self.host.write(handle, need, assignment) {
                self.restore_through(ticket, handle, |_| true);
                return Err(index);
            }
        }
        Ok(())
    }

    fn has_original(&self, ticket: Ticket, need: &Need<H::Variable>) -> bool {
        let mut state = self.state();
        state
            .dependent(ticket)
            .is_some_and(|dependent| dependent.originals.iter().any(|kept| kept.need.name == need.name))
    }

    /// For a node that can't load: its variables that have lost their answer let go of the old one.
    pub(super) fn restore_unanswered(&self, ticket: Ticket, node: NodeId) {
        let answered: Vec<Key> = {
            let mut state = self.state();
            let Some(dependent) = state.dependent(ticket).filter(|dependent| !dependent.originals.is_empty()) else {
                return;
            };
            let plan = Rc::clone(&dependent.plan);
            let is_answered = |need: &&Rc<Need<H::Variable>>| {
                let (finding, _) = state.look_for(&self.host, Asker::passing(ticket.slot), need);
                matches!(finding, Finding::Answer(answer) if !matches!(answer, Answer::Keep))
            };
            plan.needs.iter().filter(is_answered).map(|need| need.name.clone()).collect()
        };
        self.restore(ticket, node, |name| !answered.contains(name));
    }

    pub(super) fn restore(&self, ticket: Ticket, node: NodeId, is_due: impl Fn(&Key) -> bool) {
        if let Some(handle) = self.host.open(node) {
            self.restore_through(ticket, &handle, is_due);
        }
    }

    fn restore_through(&self, ticket: Ticket, handle: &H::Handle, is_due: impl Fn(&Key) -> bool) {
        let take_next = || {
            let mut state = self.state();
            let originals = &mut state.dependent(ticket)?.originals;
            Some(originals.remove(originals.iter().position(|original| is_due(&original.need.name))?))
        };
        while let Some(Original { need, value }) = take_next() {
            self.host.write(handle, &need, Assignment::Original(value.as_deref().map(|kept| &**kept)));
        }
    }
}
