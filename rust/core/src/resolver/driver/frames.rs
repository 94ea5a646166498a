//! What is done at the end of each frame. With nothing changed, that is to compare the watched variables, and no more.

use super::placement::{dissolve, sweep};
use super::resolver::Resolver;
use crate::Host;

impl<H: Host> Resolver<H> {
    /// A `stall_seconds` of 0 never warns.
    pub fn end_frame(&self, stall_seconds: impl FnOnce() -> f64) {
        self.look_for_silent_moves();
        self.state().tables.finish_reordering();
        self.try_unique_names();
        let deserted = self.state().tables.cohorts.take_deserted();
        dissolve(&mut self.state(), deserted);
        sweep(&mut self.state(), &self.host);
        // Nothing enters across frames, so this ends whatever a missed signal has left open.
        self.end_all_additions();
        self.compare_variables();
        self.settle_claims();
        self.report_lasting_failures();
        if self.state().schedule.deadlines().any_stall() {
            self.report_stalls(stall_seconds());
        }
    }

    fn look_for_silent_moves(&self) {
        let state = &mut *self.state();
        if std::mem::take(&mut state.has_tree_changed) {
            let tables = &mut state.tables;
            let parents = tables.components.ordered_parents();
            let silent: Vec<_> = parents.filter(|parent| self.host.blocks_signals(tables.tree.id(*parent))).collect();
            silent.into_iter().for_each(|parent| tables.reorder(parent));
        }
    }

    fn try_unique_names(&self) {
        let tables = &mut self.state().tables;
        tables.paths.try_unique_names(&mut tables.watches, &self.host);
    }

    fn compare_variables(&self) {
        let mut assigned = Vec::new();
        for reading in (0..).map_while(|number| self.state().tables.variables.watched(number)) {
            if !self.host.holds(&reading.handle, &reading.variable, reading.value.as_deref())
                || self.is_replaced(&reading)
            {
                assigned.push(reading.node);
            }
        }
        assigned.dedup();
        self.batch(|| assigned.into_iter().for_each(|node| self.publish_assignments(node)));
        let tables = &mut self.state().tables;
        tables.variables.review(&mut tables.bindings, &tables.watches);
    }

    fn report_lasting_failures(&self) {
        let incomplete = self.state().schedule.deadlines().take_incomplete();
        for ticket in incomplete {
            self.report(ticket, |_| true);
            {
                // Nobody is to go on waiting for the node.
                let state = &mut *self.state();
                let progress = state.schedule.get(ticket).filter(|progress| progress.is_stuck());
                if progress.is_some_and(|progress| progress.blocked_mut().lacks_component) {
                    state.schedule.fail(&mut state.tables, ticket, None);
                }
            }
            self.settle();
        }
    }

    fn report_stalls(&self, seconds: f64) {
        let deadline = self.host.now() - seconds;
        let due: Vec<_> = std::iter::from_fn(|| self.state().schedule.deadlines().next_stall(deadline)).collect();
        for (since, ticket) in due.into_iter().filter(|_| seconds > 0.0) {
            self.report_stall(ticket, since, seconds);
        }
    }
}
