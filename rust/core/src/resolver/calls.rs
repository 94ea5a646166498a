//! The calls that ask for values.

use std::rc::Rc;

use super::Resolver;
use super::answer::{Answer, Given};
use super::defaults::{self, DefaultValue};
use super::dependent::Status;
use super::lookup::{Asker, Finding, Found};
use super::mirror::Place;
use crate::{Accepts, Host, Key, Need, NodeId, Plan, Problem, ProblemKind, Relation};

/// Stands for "no node": it has no ancestors, so the autoloads answer it.
const NOBODY: NodeId = NodeId(0);

impl<H: Host> Resolver<H> {
    /// Makes a node a dependent, sets its defaults, and has it load afresh unless it is entering the tree.
    pub fn depend(&self, node: NodeId, defaults: Vec<(Key, DefaultValue<H::Value>)>) {
        let defaults = self.take_defaults(defaults);
        let plan = self.host.plan(node);
        let slot = self.locate(node);
        self.change(|state| {
            if state.mirror[slot].dependent.is_none() {
                state.make_dependent(slot, Rc::clone(&plan));
            }
            state.adopt(&self.host, slot, plan);
            if let Some(parent) = state.mirror[slot].parent.filter(|_| state.mirror[slot].is_in_tree()) {
                state.reclassify(&self.host, slot, parent);
            }
            let (order, is_leaving) = (state.tick(), state.removals.is_exiting(node));
            let dependent = state.mirror[slot].dependent.as_mut()?;
            defaults::replace(&mut dependent.defaults, defaults);
            dependent.forced = true;
            if dependent.status == Status::Idle && !is_leaving {
                (dependent.status, dependent.order) = (Status::Queued, order);
            }
            state.mark_dirty(slot);
            Some(())
        });
    }

    /// The plan of a node in the tree has changed.
    pub fn replan(&self, node: NodeId) {
        let plan = self.host.plan(node);
        let slot = self.locate(node);
        self.change(|state| {
            state.adopt(&self.host, slot, plan);
            state.mark_dirty(slot);
        });
    }

    /// What the node would be given right now, or for no node what the autoloads give. `view` says that the caller will
    /// hand out only a view of it. Nothing, a reservation and an absent value are all `None`.
    pub fn find(&self, node: Option<NodeId>, key: &Key, view: bool) -> Result<Option<Rc<Given<H>>>, Problem> {
        let (name, key) = (key.clone(), key.clone());
        let (relation, accepts) = (Relation::Provider, Accepts::Anything);
        let need = Need { name, variable: (), key, relation, accepts, optional: false, view, all: false };
        let result = self.with_found(node, &need, |found, problem| match found {
            (Finding::Answer(Answer::Given(given)), _) => Ok(Some(Rc::clone(given))),
            (Finding::Ambiguous(_) | Finding::Restricted(_), _) => Err(problem()),
            _ => Ok(None),
        });
        self.bin.empty();
        result
    }

    /// Fills an object's variables once, as `node` would be answered now, and calls its `_loaded`. All or nothing.
    pub fn inject(&self, object: &H::Handle, plan: &Plan<H>, node: Option<NodeId>) -> Result<(), Vec<Problem>> {
        let (mut answers, mut problems) = (Vec::new(), Vec::new());
        for need in &plan.needs {
            self.with_found(node, need, |found, problem| match &found.0 {
                Finding::Answer(answer) => answers.push((need, answer.clone())),
                _ => problems.push(problem()),
            });
        }
        if !problems.is_empty() || !plan.bad_markers.is_empty() {
            return Err(problems);
        }
        let mut originals = Vec::new();
        for (need, answer) in &answers {
            let Some(assignment) = answer.assignment() else { continue };
            originals.push((need, self.host.read(object, &need.variable)));
            if !self.host.write(object, need, assignment) {
                for (need, original) in &originals {
                    self.host.write(object, need, crate::Assignment::Original(original.as_ref()));
                }
                return Err(vec![self.state().rejection(&self.host, node.unwrap_or(NOBODY), need, answer)]);
            }
        }
        self.host.call_loaded(object, plan);
        Ok(())
    }

    /// Looks a need up in passing, calling a lazy default if it comes to that. `conclude` may ask for the problem.
    fn with_found<V, R>(
        &self,
        node: Option<NodeId>,
        need: &Need<V>,
        conclude: impl FnOnce(&Found<H>, &mut dyn FnMut() -> Problem) -> R,
    ) -> R {
        loop {
            let slot = node.map(|node| self.locate(node));
            let mut state = self.state();
            let slot = slot.unwrap_or_else(|| state.mirror.find_or_insert(NOBODY));
            let found = state.look_for(&self.host, Asker::passing(slot), need);
            if let (Finding::Unmade, Some(ticket)) = (&found.0, state.ticket(slot)) {
                drop(state);
                self.make_default(ticket, &need.key);
                continue;
            }
            let result = conclude(&found, &mut || {
                let kind = state.fault_kind(need, &found.0).unwrap_or(ProblemKind::Unavailable);
                state.problem(&self.host, slot, need, kind, &found)
            });
            if node.is_none() {
                state.mirror.remove(slot);
            }
            return result;
        }
    }

    /// A node with no dependencies counts as loaded once it has entered.
    pub fn is_loaded(&self, node: NodeId) -> bool {
        let state = self.state();
        state.mirror.find(node).is_some_and(|slot| match &state.mirror[slot].dependent {
            Some(dependent) => dependent.status == Status::Loaded,
            None => state.mirror[slot].place == Place::Settled,
        })
    }

    /// `Host::end_wait` gets `waiter` when the node next loads. It is dropped if the node is freed first.
    pub fn when_loaded(&self, node: NodeId, waiter: H::Value) {
        let slot = self.locate(node);
        self.state().mirror[slot].roles().waiters.push(self.bin.keep(waiter));
    }
}
