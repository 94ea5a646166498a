//! Logging problems, each once and only while it stands; and telling what the resolver knows.

use super::placement::promote;
use super::resolver::Resolver;
use crate::resolver::cohorts::Stage;
use crate::resolver::explain::{self, NeedReport, NodeReport};
use crate::resolver::lookup::keys_in_reach;
use crate::resolver::providers::Rank;
use crate::resolver::schedule::{Status, Ticket};
use crate::resolver::tree::{Order, Slot, Sorter};
use crate::{Host, Key, Need, NodeId, Problem, ProblemKind};

impl<H: Host> Resolver<H> {
    /// A missing component may yet come within the frame, so that is left out.
    pub(super) fn report_failure(&self, ticket: Ticket) {
        // A handler of the failure can start an endless loop too.
        self.state().schedule.count(ticket.slot);
        self.report(ticket, |kind| kind != ProblemKind::MissingComponent && !self.is_lenient.get());
    }

    pub(super) fn report(&self, ticket: Ticket, is_due: impl Fn(ProblemKind) -> bool) -> Option<()> {
        self.relocate(ticket);
        let (_, plan) = self.dependent(ticket)?;
        let problems = {
            let state = &mut *self.state();
            state.schedule.get(ticket).filter(|it| matches!(it.status(), Status::Waiting | Status::Failed))?;
            let mut problems = explain::problems(&mut state.explainer(&self.host), ticket.slot);
            let reported = &mut state.schedule.get(ticket)?.blocked_mut().reported;
            // The advice may change with the tree while the cause stays the same.
            let cause = |problem: &Problem| (problem.kind, problem.key.clone());
            reported.retain(|reported| problems.iter().any(|problem| cause(problem) == *reported));
            problems.retain(|problem| is_due(problem.kind) && !reported.contains(&cause(problem)));
            reported.extend(problems.iter().map(cause));
            if !problems.is_empty() {
                // These say so if the variable is `early`.
                state.tables.dependents.take_early(ticket.slot);
            }
            problems
        };
        problems.iter().for_each(|problem| self.host.report(problem, &plan));
        Some(())
    }

    pub(super) fn report_stall(&self, ticket: Ticket, since: f64, seconds: f64) -> Option<()> {
        self.relocate(ticket);
        let (_, plan) = self.dependent(ticket)?;
        let warning = explain::stall(&mut self.state().explainer(&self.host), ticket.slot, since, seconds)?;
        self.host.report(&warning, &plan);
        Some(())
    }

    /// Outside the tree, a node may have lost its ancestors since it was judged.
    fn relocate(&self, ticket: Ticket) {
        if let Some((node, _)) = self.dependent(ticket)
            && !self.state().tables.dependents.is_object(ticket.slot)
        {
            self.locate(node);
        }
    }

    /// The nodes in the tree that depend on something or provide something, in tree order.
    pub fn wired_nodes(&self) -> Vec<NodeId> {
        let state = &mut *self.state();
        let members = state
            .tables
            .cohorts
            .members
            .iter()
            .filter(|(_, it)| matches!(it.stage, Stage::Entering(_) | Stage::Loaded(..)));
        members
            .map(|(node, _)| *node)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|node| promote(state, &self.host, node));
        let tables = &state.tables;
        let tree = &tables.tree;
        let provides = |slot| tables.bindings.scopes.all_bindings(slot).any(|binding| binding.rank != Rank::Fake);
        let is_wired = |slot: &Slot| tree.is_inside(*slot) && (tables.dependents.has(*slot) || provides(*slot));
        let (mut slots, mut sorter): (Vec<_>, _) = (tree.slots().filter(is_wired).collect(), Sorter::default());
        slots.sort_by(|a, b| sorter.compare(tree, &self.host, Order::ParentsFirst, *a, *b));
        slots.into_iter().map(|slot| tree.id(slot)).collect()
    }

    pub fn inspect(&self, node: NodeId) -> NodeReport {
        let slot = self.locate(node);
        explain::report(&mut self.state().explainer(&self.host), slot)
    }

    /// How the node would fare with a need that it doesn't have, and what would be wrong.
    pub fn try_need<V>(&self, node: NodeId, need: &Need<V>) -> (NeedReport, Option<Problem>) {
        let slot = self.locate(node);
        explain::trial(&mut self.state().explainer(&self.host), slot, need)
    }

    /// Every key that the node may have an answer for.
    pub fn keys_in_reach(&self, node: NodeId) -> Vec<Key> {
        let slot = self.locate(node);
        keys_in_reach(&self.state().tables, slot)
    }

    /// Each dependency, its state, and who answers it or what it waits for; then what the node provides.
    pub fn explain(&self, node: NodeId) -> String {
        let slot = self.locate(node);
        explain::text(&mut self.state().explainer(&self.host), slot, None)
    }

    pub(super) fn describe_loading(&self, slot: Slot) -> String {
        explain::text(&mut self.state().explainer(&self.host), slot, Some(Status::Loaded))
    }
}
