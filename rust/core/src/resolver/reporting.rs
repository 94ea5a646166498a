//! When problems are logged: a failure at the end of its settling, a missing component at the end of the frame, and a
//! long wait after a time. Each is logged only if it still stands then, and once.

use std::rc::Rc;

use super::Resolver;
use super::dependent::{Status, Ticket, WaitKind};
use super::lookup::{Asker, Finding};
use super::mirror::Slot;
use super::state::State;
use crate::{Host, Problem, ProblemKind};

/// How far a stall is followed from provider to provider.
const MAX_CHASE: usize = 64;

impl<H: Host> Resolver<H> {
    /// Deals with the nodes that a settling leaves unloaded. True if it ran user code, which may have made more work.
    #[inline]
    pub(super) fn conclude(&self) -> bool {
        let (blocked, due) = {
            let settling = &mut self.state().settling;
            if settling.blocked.is_empty() && settling.due.is_empty() {
                return false;
            }
            (std::mem::take(&mut settling.blocked), std::mem::take(&mut settling.due))
        };
        for ticket in blocked {
            let has_failed = self.state().leave_blocked(&self.host, ticket);
            if has_failed == Some(true) {
                // A handler of the failure can start an endless loop too.
                self.state().count_loading(ticket.slot);
                self.report(ticket, |kind| kind != ProblemKind::MissingComponent);
            }
        }
        for waiter in due {
            self.host.end_wait(&waiter);
        }
        true
    }

    /// Call at the end of each frame. With nothing changed, it does no work for any node. A `stall_seconds` of 0 never warns.
    pub fn end_frame(&self, stall_seconds: impl FnOnce() -> f64) {
        self.close_operations();
        let incomplete = std::mem::take(&mut self.state().incomplete);
        for ticket in incomplete {
            self.report(ticket, |kind| kind == ProblemKind::MissingComponent);
            self.change(|state| state.fail_if_incomplete(ticket));
        }
        if self.state().stalls.is_empty() {
            return;
        }
        let stall_seconds = stall_seconds();
        let deadline = self.host.now() - stall_seconds;
        loop {
            let mut state = self.state();
            let Some((since, ticket)) = state.stalls.pop_front_if(|(since, _)| *since <= deadline) else { break };
            drop(state);
            self.relocate(ticket);
            let mut state = self.state();
            let warning = state.stall(&self.host, ticket, since, stall_seconds).filter(|_| stall_seconds > 0.0);
            if let (Some(warning), Some(dependent)) = (warning, state.dependent(ticket)) {
                let plan = Rc::clone(&dependent.plan);
                drop(state);
                self.host.report(&warning, &plan);
            }
        }
    }

    /// Outside the tree, a node may have lost its ancestors since it was judged.
    fn relocate(&self, ticket: Ticket) {
        let mut state = self.state();
        if state.dependent(ticket).is_some() {
            let node = state.mirror[ticket.slot].id;
            drop(state);
            self.locate(node);
        }
    }

    fn report(&self, ticket: Ticket, is_due: impl Fn(ProblemKind) -> bool) {
        self.relocate(ticket);
        let (problems, plan) = {
            let mut state = self.state();
            let is_blocked = |status| matches!(status, Status::Waiting | Status::Failed);
            let Some(dependent) = state.dependent(ticket).filter(|dependent| is_blocked(dependent.status)) else {
                return;
            };
            let plan = Rc::clone(&dependent.plan);
            let mut problems = state.problems(&self.host, ticket.slot);
            let Some(blocked) = state.dependent(ticket).map(|dependent| dependent.blocked()) else { return };
            // The advice may change with the tree while the cause stays the same.
            let cause = |problem: &Problem| (problem.kind, problem.key.clone());
            blocked.reported.retain(|reported| problems.iter().any(|problem| cause(problem) == *reported));
            problems.retain(|problem| is_due(problem.kind) && !blocked.reported.contains(&cause(problem)));
            blocked.reported.extend(problems.iter().map(cause));
            (problems, plan)
        };
        for problem in problems {
            self.host.report(&problem, &plan);
        }
    }
}

impl<H: Host> State<H> {
    /// Switches a blocked node off, and notes what to look at later. True if it has failed.
    fn leave_blocked(&mut self, host: &H, ticket: Ticket) -> Option<bool> {
        let status = self.dependent(ticket).map(|dependent| dependent.status)?;
        if !matches!(status, Status::Waiting | Status::Failed) {
            return None;
        }
        let record = &mut self.mirror[ticket.slot];
        let (node, is_in_tree) = (record.id, record.is_in_tree());
        let blocked = record.dependent.as_mut()?.blocked();
        if is_in_tree && blocked.suspended.is_none() {
            blocked.suspended = Some(host.suspend(node));
            record.dependent.as_mut()?.watch_exiting(host, node);
        }
        let blocked = record.dependent.as_mut()?.blocked();
        if blocked.lacks_component || status == Status::Failed {
            self.incomplete.push(ticket);
        } else {
            blocked.reported.clear();
        }
        if !blocked.waits.iter().any(|wait| wait.kind != WaitKind::Node) {
            blocked.stalled_since = None;
        } else if blocked.stalled_since.is_none() {
            let since = *blocked.stalled_since.insert(host.now());
            self.stalls.push_back((since, ticket));
        }
        Some(status == Status::Failed)
    }

    /// Once its missing component has been reported, nobody is to go on waiting for the node.
    fn fail_if_incomplete(&mut self, ticket: Ticket) {
        if self.dependent(ticket).is_some_and(|dependent| dependent.is_stuck() && dependent.blocked().lacks_component) {
            self.fail(ticket, None);
        }
    }

    /// All that is wrong with a dependent right now.
    pub fn problems(&mut self, host: &H, slot: Slot) -> Vec<Problem> {
        let Some(dependent) = &self.mirror[slot].dependent else { return Vec::new() };
        let plan = Rc::clone(&dependent.plan);
        let mut problems: Vec<_> = dependent.blocked.iter().filter_map(|blocked| blocked.problem.clone()).collect();
        let node = self.mirror[slot].id;
        problems.extend(plan.bad_markers.iter().map(|message| Problem {
            node,
            path: host.path(node),
            kind: ProblemKind::BadMarker,
            key: None,
            message: message.clone(),
        }));
        for need in &plan.needs {
            let found = self.look_for(host, Asker::passing(slot), need);
            if let Some(kind) = self.fault_kind(need, &found.0) {
                problems.push(self.problem(host, slot, need, kind, &found));
            }
        }
        problems
    }

    fn stall(&mut self, host: &H, ticket: Ticket, since: f64, seconds: f64) -> Option<Problem> {
        let dependent = self.dependent(ticket).filter(|dependent| dependent.status == Status::Waiting)?;
        let blocked = dependent.blocked.as_ref().filter(|blocked| blocked.stalled_since == Some(since))?;
        let wait = *blocked.waits.iter().find(|wait| wait.kind != WaitKind::Node)?;
        let need = Rc::clone(dependent.plan.needs.get(wait.need as usize)?);
        if self.waits_for_absent_node(host, wait.on) {
            return None;
        }
        let found = self.look_for(host, Asker::passing(ticket.slot), &need);
        let mut problem = self.problem(host, ticket.slot, &need, ProblemKind::Stall, &found);
        problem.message = format!("has waited for more than {seconds} s. {}", problem.message);
        Some(problem)
    }

    /// Waiting for a player to respawn is normal, also at second hand.
    fn waits_for_absent_node(&mut self, host: &H, mut slot: Slot) -> bool {
        for _ in 0..MAX_CHASE {
            let Some(dependent) = self.mirror[slot].dependent.as_ref().filter(|dependent| dependent.is_stuck()) else {
                break;
            };
            let next = dependent.blocked.as_ref().and_then(|blocked| blocked.waits.first()).map(|wait| wait.on);
            let plan = Rc::clone(&dependent.plan);
            if plan
                .needs
                .iter()
                .any(|need| matches!(self.look_for(host, Asker::passing(slot), need).0, Finding::Absent(_)))
            {
                return true;
            }
            let Some(next) = next else { break };
            slot = next;
        }
        false
    }
}
