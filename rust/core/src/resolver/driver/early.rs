//! `early` variables: set as their node enters the tree, set again if the answer changes before its `_ready`, and compared
//! with the real answer when it loads.

use std::rc::Rc;

use super::resolver::Resolver;
use crate::resolver::dependents::{Answer, Answers};
use crate::resolver::explain;
use crate::resolver::lookup::{Asker, Finding, look_for, vet};
use crate::resolver::schedule::{Status, Ticket};
use crate::{Host, Key, Need, NodeId, ProvidedValue, Relation};

/// What a `PROVIDE` variable that hasn't been read would come to.
enum Peek<V> {
    Value(Rc<ProvidedValue<V>>),
    /// A null that lets the search go on.
    Nothing,
    Reserved,
}

impl<H: Host> Resolver<H> {
    #[inline]
    pub(super) fn fill_early_variables(&self) {
        let next = || self.state().schedule.next_early();
        while let Some(ticket) = next() {
            self.fill_early(ticket);
        }
    }

    fn fill_early(&self, ticket: Ticket) -> Option<()> {
        let (node, plan) = self.dependent(ticket)?;
        let handle = self.host.open(node)?;
        let is_due = || {
            let is_entering = self.state().schedule.get(ticket)?.status() == Status::Entering;
            (is_entering && !self.host.is_ready(node)).then_some(())
        };
        is_due()?;
        // A setter that provides what it is given would have this go on for ever.
        self.state().schedule.count_early(ticket).then_some(())?;
        self.state().tables.watches.renew(ticket.slot);
        for (index, need) in plan.needs.iter().enumerate().filter(|(_, need)| need.early) {
            if need.saves_own_value {
                self.save_own_value(ticket, &handle, need);
            }
            let answer = self.answer_early(ticket, need);
            is_due()?;
            let mut state = self.state();
            let early = state.tables.dependents.early(ticket.slot)?;
            let place = early.iter().position(|(name, _)| *name == need.name).unwrap_or_else(|| {
                early.push((need.name.clone(), None));
                early.len() - 1
            });
            let before = &mut early[place].1;
            // A variable that has been set keeps that, if it has no answer now.
            let is_news = |new: &Answer<_>| {
                before.as_ref().is_none_or(|old| !matches!(new, Answer::Own) && !self.is_same_answer(old, new, node))
            };
            let Some(answer) = answer.filter(is_news) else { continue };
            *before = Some(answer.clone());
            if let Some(assignment) = answer.assignment() {
                state.tables.dependents.set_given_at(ticket.slot, &plan, index, Answer::Outdated);
                drop(state);
                self.host.write(&handle, need, assignment);
            }
        }
        Some(())
    }

    fn answer_early(&self, ticket: Ticket, need: &Need<H::Variable>) -> Option<Answer<H::Value>> {
        let mut passed = 0;
        loop {
            let mut state = self.state();
            state.schedule.get(ticket)?;
            // Without a watch, components are asked of the engine, which has them before they enter the tree.
            let watch = state.tables.watches.current(ticket.slot).filter(|_| need.relation == Relation::Provider);
            let asker = Asker { watch, can_read: true, early: Some(passed), ..Asker::passing(ticket.slot) };
            let (finding, origin) = look_for(&mut state.tables, &self.host, asker, need);
            let provider = origin.slot().map(|slot| state.tables.tree.id(slot));
            drop(state);
            match finding {
                Finding::Answer(answer) => return Some(answer),
                Finding::Unread => self.publish_assignments(provider?),
                Finding::Unmade => _ = self.make_default(ticket.slot, &need.key),
                Finding::Reserved(binding) => match self.peek(binding.source.variable(provider?)?)? {
                    Peek::Nothing => passed += 1,
                    Peek::Reserved => return None,
                    Peek::Value(value) => {
                        let state = &mut *self.state();
                        state.schedule.get(ticket)?;
                        let found = (Finding::Answer(Answer::Value(value)), origin);
                        let (finding, _) = vet(&mut state.tables, &self.host, asker, need, found);
                        return if let Finding::Answer(answer) = finding { Some(answer) } else { None };
                    }
                },
                _ => return None,
            }
        }
    }

    /// Publishing it would let its other users load too soon.
    fn peek(&self, (node, name): (NodeId, &Key)) -> Option<Peek<H::Value>> {
        let slot = self.state().tables.tree.find(node)?;
        let plan = Rc::clone(self.state().tables.variables.plan(slot)?);
        let (variable, handle) = (plan.provides.iter().find(|it| it.name == *name)?, self.host.open(node)?);
        let held = (!variable.manual).then(|| self.host.read(&handle, &variable.variable)).flatten();
        Some(match held.and_then(|held| self.take_held(node, variable, held)) {
            Some(value) if self.host.is_alive(value.value()) => Peek::Value(value),
            _ if variable.fallback || (variable.optional && !variable.manual) => Peek::Nothing,
            _ => Peek::Reserved,
        })
    }

    fn is_same_answer(&self, a: &Answer<H::Value>, b: &Answer<H::Value>, asker: NodeId) -> bool {
        match (a, b) {
            (Answer::Value(a), Answer::Value(b)) => self.host.same(a.value(), b.value()),
            // Such an array is meant to change.
            (Answer::Live(_), Answer::Live(_)) => true,
            _ => a.is_same(b, asker),
        }
    }

    /// Its `_ready` is over. A variable that fails now as well gets that error instead.
    pub(super) fn report_unanswered_early(&self, ticket: Ticket) -> Option<()> {
        let (_, plan) = self.dependent(ticket)?;
        for need in plan.needs.iter().filter(|need| need.early) {
            let mut state = self.state();
            state.schedule.get(ticket)?;
            let (finding, _) = state.explainer(&self.host).look_for(ticket.slot, need);
            let early = state.tables.dependents.early(ticket.slot)?;
            let place = early.iter().position(|(name, answer)| *name == need.name && answer.is_none());
            if let Some(place) = place.filter(|_| explain::fault_kind(need, &finding).is_none()) {
                early.remove(place);
                let problem = explain::too_early(&mut state.explainer(&self.host), ticket.slot, need, false);
                drop(state);
                self.host.report(&problem, &plan);
            }
        }
        Some(())
    }

    /// The node is about to be given these answers.
    #[inline]
    pub(super) fn check_early_variables(&self, ticket: Ticket, answers: &Answers<H::Value>) -> Option<()> {
        let early = self.state().tables.dependents.take_early(ticket.slot).filter(|early| !early.is_empty())?;
        let (node, plan) = self.dependent(ticket)?;
        for (name, before) in early {
            let Some((need, answer)) = plan.needs.iter().zip(answers).find(|(need, _)| need.name == name) else {
                continue;
            };
            if !before.as_ref().is_some_and(|before| self.is_same_answer(before, answer, node)) {
                let was_set = before.is_some_and(|before| before.assignment().is_some());
                self.state().schedule.get(ticket)?;
                let problem = explain::too_early(&mut self.state().explainer(&self.host), ticket.slot, need, was_set);
                self.host.report(&problem, &plan);
            }
        }
        Some(())
    }
}
