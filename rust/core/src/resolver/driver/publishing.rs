//! Reading `PROVIDE` variables.

use std::rc::Rc;

use log::debug;

use super::placement::adopt_objects;
use super::resolver::Resolver;
use crate::resolver::providers::{Reading, Variables};
use crate::resolver::tree::Place;
use crate::{Host, NodeId, ProvideVariable};

impl<H: Host> Resolver<H> {
    /// Reads a node's variables together. `manual` ones are read only `on_request`.
    pub(super) fn publish(&self, node: NodeId, on_request: bool) {
        self.read_variables(node, on_request, false, |variable| on_request || !variable.manual);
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
        self.read_variables(node, false, true, ProvideVariable::is_watchable);
    }

    fn read_variables(
        &self,
        node: NodeId,
        on_request: bool,
        only_changes: bool,
        is_due: impl Fn(&ProvideVariable<H::Variable>) -> bool,
    ) -> Option<()> {
        let slot = self.state().tables.tree.find(node)?;
        let plan = Rc::clone(self.state().tables.variables.plan(slot)?);
        let Some(handle) = self.host.open(node) else {
            // It was freed on another thread, which is told later. Until then no lookup is to ask for this again.
            self.state().tables.variables.remove(slot);
            return None;
        };
        let mut results = Vec::with_capacity(plan.provides.len());
        for (index, variable) in plan.provides.iter().enumerate().filter(|(_, variable)| is_due(variable)) {
            let held = self.host.read(&handle, &variable.variable);
            let last = self.state().tables.variables.last_reading(slot, index).cloned();
            // Not every getter shows, and one that makes a new value at each call would have its users reload every frame.
            let holds = |value: Option<&H::Value>| self.host.holds(&handle, &variable.variable, value);
            let is_assigned = |last: &Rc<Reading<H>>| !holds(last.value.as_deref()) && holds(held.as_ref());
            if only_changes && !last.as_ref().is_some_and(is_assigned) {
                results.push((index, last, None));
                continue;
            }
            let reading = variable.is_watchable().then(|| self.host.open(node)).flatten().map(|handle| {
                let value = held.clone().map(|value| self.bin.keep(value));
                Rc::new(Reading { node, handle, variable: variable.variable.clone(), value })
            });
            let value = held.and_then(|held| {
                let original = self.host.describe(&held)?;
                let value = if variable.view { self.host.view(&held) } else { held };
                let mut description = if variable.view { self.host.describe(&value)? } else { original.clone() };
                description.marked_object = original.marked_object;
                Some(self.take_described(value, description, Some(node), Some(variable.name.clone())))
            });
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
        if any_published && state.any_objects && matches!(tables.tree.place(slot), Place::Settled | Place::Done) {
            adopt_objects(state, slot);
        }
        Some(())
    }
}
