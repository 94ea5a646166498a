//! Reading `PROVIDE` variables.

use std::rc::Rc;

use log::debug;

use super::placement::adopt_objects;
use super::resolver::Resolver;
use crate::resolver::explain;
use crate::resolver::lookup::Finding;
use crate::resolver::providers::{Filling, PathReading, Reading, Variables};
use crate::resolver::tree::Place;
use crate::{Assignment, Host, Need, NodeId, PlanOf, Problem, ProblemKind, ProvideVariable, ProvidedValue};

impl<H: Host> Resolver<H> {
    /// Reads a node's variables together. `manual` ones are read only `on_request`.
    pub(super) fn publish(&self, node: NodeId, on_request: bool) {
        // A getter may make a new value at each call, and the node would load again for each.
        let is_in_use = |plan: &PlanOf<H>, it: &ProvideVariable<_>| it.has_getter && plan.serves_itself_with(it);
        self.read_variables(node, on_request, false, |plan, it| on_request || !(it.manual || is_in_use(plan, it)));
        let state = &mut *self.state();
        if let Some(slot) = state.tables.tree.find(node) {
            // What a node without dependencies holds before its `_ready` is over isn't final.
            if state.tables.tree.place(slot) != Place::Entering || state.tables.dependents.has(slot) {
                state.tables.variables.mark_read(slot);
            }
            state.schedule.wake_waiters(&state.tables.watches, slot);
        }
    }

    /// Publishes those that hold something else than when they were last read, and watches them all.
    pub(super) fn publish_assignments(&self, node: NodeId) {
        self.read_variables(node, false, true, |_, variable| variable.is_watchable());
    }

    /// Publishes the fallbacks that a node has for its own needs. They stay due, so others still wait for it to load.
    pub(super) fn publish_for_itself(&self, node: NodeId) {
        self.read_variables(node, false, false, PlanOf::<H>::serves_itself_with);
    }

    /// Whether a variable's path has come to lead to another node, or away from the one that it holds, or back to that.
    #[inline]
    pub(super) fn is_replaced(&self, reading: &Reading<H>) -> bool {
        reading.path.as_ref().is_some_and(|PathReading { path, held, filling }| {
            let is_in_tree = held.is_some_and(|held| self.state().tables.tree.is_announced(held));
            let there = self.host.node_at(reading.node, path);
            match filling {
                _ if !is_in_tree => there.is_some() && there != *held,
                Filling::Assigned => false,
                Filling::FromPath => there != *held,
                Filling::MovedAway => there == *held,
            }
        })
    }

    /// For a node that has just entered, so that its `_ready` can use them.
    pub(super) fn fill_from_paths(&self, node: NodeId) -> Option<()> {
        let slot = self.state().tables.tree.find(node)?;
        let (plan, handle) = (Rc::clone(self.state().tables.variables.plan(slot)?), self.host.open(node)?);
        for need in plan.provides.iter().filter_map(|variable| variable.path.as_ref()) {
            let _ = self.fill_from_path(node, &handle, need);
        }
        Some(())
    }

    fn fill_from_path(&self, node: NodeId, handle: &H::Handle, need: &Need<H::Variable>) -> Result<(), Problem> {
        let answer = {
            let state = &mut *self.state();
            let Some(slot) = state.tables.tree.find(node) else { return Ok(()) };
            let mut explainer = state.explainer(&self.host);
            match explainer.look_for(slot, need) {
                (Finding::Answer(answer), _) => answer,
                found => return Err(explain::problem_of(&explainer, slot, need, &found)),
            }
        };
        let value = answer.nodes().first().map(|node| self.host.value_of(*node));
        if let Some(assignment) =
            answer.assignment().filter(|_| !self.host.holds(handle, &need.variable, value.as_ref()))
        {
            self.host.write(handle, need, assignment);
        }
        Ok(())
    }

    /// Reads one variable, having filled it if it has a path. If `only_changes`, a node that was assigned to it stays.
    fn read_variable(
        &self,
        (node, handle): (NodeId, &H::Handle),
        plan: &PlanOf<H>,
        variable: &ProvideVariable<H::Variable>,
        (last, only_changes): (Option<&PathReading>, bool),
    ) -> (Option<H::Value>, Option<PathReading>) {
        let before = self.host.read(handle, &variable.variable);
        let Some((need, path)) = variable.path.as_ref().and_then(|need| Some((need, need.path.clone()?))) else {
            return (before, None);
        };
        let held = self.node_in(before.as_ref());
        let was_filled = last.is_some_and(|last| last.held == held && last.filling != Filling::Assigned);
        let is_in_tree = held.is_some_and(|held| self.host.is_inside_tree(held));
        let mut filling = if was_filled { Filling::FromPath } else { Filling::Assigned };
        if !only_changes || was_filled || !is_in_tree {
            match self.fill_from_path(node, handle, need) {
                Ok(()) => filling = Filling::FromPath,
                Err(_) if was_filled && is_in_tree => {
                    filling = Filling::MovedAway;
                    if !need.has_setter {
                        self.host.write(handle, need, Assignment::Own(None));
                    }
                }
                Err(_) if only_changes || before.is_some() => {}
                Err(problem) if variable.optional && problem.kind == ProblemKind::MissingComponent => {}
                Err(problem) => self.host.report(&problem, plan),
            }
        }
        let value = self.host.read(handle, &variable.variable);
        let held = self.node_in(value.as_ref());
        (value, Some(PathReading { path, held, filling }))
    }

    fn node_in(&self, value: Option<&H::Value>) -> Option<NodeId> {
        self.host.describe(value?)?.node
    }

    /// What a variable's users are given for what it holds.
    pub(super) fn take_held(
        &self,
        node: NodeId,
        variable: &ProvideVariable<H::Variable>,
        held: H::Value,
    ) -> Option<Rc<ProvidedValue<H::Value>>> {
        let original = self.host.describe(&held)?;
        let value = if variable.view { self.host.view(&held) } else { held };
        let mut description = if variable.view { self.host.describe(&value)? } else { original.clone() };
        description.marked_object = original.marked_object;
        Some(self.take_described(value, description, Some(node), Some(variable.name.clone())))
    }

    fn read_variables(
        &self,
        node: NodeId,
        on_request: bool,
        only_changes: bool,
        is_due: impl Fn(&PlanOf<H>, &ProvideVariable<H::Variable>) -> bool,
    ) -> Option<()> {
        let slot = self.state().tables.tree.find(node)?;
        let plan = Rc::clone(self.state().tables.variables.plan(slot)?);
        let Some(handle) = self.host.open(node) else {
            // It was freed on another thread, which is told later. Until then no lookup is to ask for this again.
            self.state().tables.variables.remove(slot);
            return None;
        };
        let mut results = Vec::with_capacity(plan.provides.len());
        for (index, variable) in plan.provides.iter().enumerate().filter(|(_, variable)| is_due(&plan, variable)) {
            let last = self.state().tables.variables.last_reading(slot, index).cloned();
            let last_path = last.as_ref().and_then(|last| last.path.as_ref());
            let (held, path) = self.read_variable((node, &handle), &plan, variable, (last_path, only_changes));
            // Not every getter shows, and one that makes a new value at each call would have its users reload every frame.
            let holds = |value: Option<&H::Value>| self.host.holds(&handle, &variable.variable, value);
            let is_assigned = |last: &Rc<Reading<H>>| !holds(last.value.as_deref()) && holds(held.as_ref());
            let is_same_path = last_path.is_none_or(|last| Some(last.filling) == path.as_ref().map(|it| it.filling));
            if only_changes && is_same_path && !last.as_ref().is_some_and(is_assigned) {
                results.push((index, last, None));
                continue;
            }
            let has_moved_away = path.as_ref().is_some_and(|path| path.filling == Filling::MovedAway);
            let reading = variable.is_watchable().then(|| self.host.open(node)).flatten().map(|handle| {
                let value = held.clone().map(|value| self.bin.keep(value));
                Rc::new(Reading { node, handle, variable: variable.variable.clone(), value, path })
            });
            let value = held.filter(|_| !has_moved_away).and_then(|held| self.take_held(node, variable, held));
            results.push((index, reading, Some(value)));
        }
        let any_published = results.iter().any(|(.., value)| value.is_some());
        if any_published {
            debug!("{} publishes its variables", self.host.path(node));
        }

        let state = &mut *self.state();
        let tables = &mut state.tables;
        tables.variables.plan(slot).filter(|current| Rc::ptr_eq(current, &plan))?;
        for (index, reading, value) in results {
            if let Some(value) = value {
                let (bindings, watches) = (&mut tables.bindings, &mut tables.watches);
                Variables::publish(&self.host, bindings, watches, slot, &plan.provides[index], value, on_request);
            }
            reading.into_iter().for_each(|reading| tables.variables.watch(slot, index, reading));
        }
        if any_published {
            tables.variables.renew_loan(&self.host, &mut tables.bindings, &mut tables.watches, (slot, node));
        }
        if any_published && state.any_objects && matches!(tables.tree.place(slot), Place::Settled | Place::Done) {
            adopt_objects(state, slot);
        }
        Some(())
    }
}
