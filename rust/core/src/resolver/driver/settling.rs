//! The one loop that runs steps, and the ways of putting that off.

use log::trace;
use scopeguard::{defer, guard};

use super::resolver::Resolver;
use super::state::{State, Task};
use crate::resolver::schedule::{Step, next_step};
use crate::resolver::tree::Slot;
use crate::{Host, NodeId};

impl<H: Host> Resolver<H> {
    /// Makes a change to a node, and settles whom it concerns.
    #[inline]
    pub(super) fn change(&self, node: NodeId, change: impl FnOnce(&mut State<H>, Slot)) {
        let slot = self.locate(node);
        change(&mut self.state(), slot);
        self.settle();
    }

    /// Makes several changes that take effect together, before this returns.
    pub fn batch<R>(&self, changes: impl FnOnce() -> R) -> R {
        let result = self.while_paused(changes);
        self.settle();
        result
    }

    /// Makes changes that take effect together when the tree operation under way ends. For `_enter_tree` and `_exit_tree`.
    pub fn postpone<R>(&self, changes: impl FnOnce() -> R) -> R {
        let mark = {
            let state = &mut *self.state();
            state.schedule.mark(&mut state.tables)
        };
        let result = self.while_paused(changes);
        let state = &mut *self.state();
        state.schedule.park_since(&mut state.tables, mark, || None);
        if state.schedule.any_parked() {
            self.host.watch_idle();
        }
        result
    }

    fn while_paused<R>(&self, changes: impl FnOnce() -> R) -> R {
        self.paused.set(self.paused.get() + 1);
        defer!(self.paused.set(self.paused.get() - 1));
        changes()
    }

    /// Runs `task` when no node is entering any more, the engine is busy with neither `node` nor an ancestor, and all that
    /// has changed has taken effect.
    pub fn after_tree_operation(&self, node: NodeId, task: impl FnOnce() + 'static) {
        let lineage = std::iter::successors(Some(node), |node| self.host.parent(*node));
        let obstacle = lineage.filter(|node| self.host.is_busy(*node)).last();
        self.state().tasks.push_back((obstacle, Task::Call(Box::new(task))));
        self.host.watch_idle();
    }

    /// Does what has been put off, as far as the engine can bear it now.
    #[inline]
    pub fn catch_up(&self) {
        {
            let state = &mut *self.state();
            if state.schedule.is_quiet(&state.tables) && state.tasks.is_empty() && self.bin.is_empty() {
                return;
            }
            state.schedule.unpark(&state.tables, &self.host);
        }
        self.settle();
        // A task that changes the tree comes back here, and must not run the next one inside itself.
        if !self.state().tasks.is_empty() && !self.is_running_tasks.replace(true) {
            defer!(self.is_running_tasks.set(false));
            while let Some(task) = self.next_task() {
                match task {
                    Task::Call(call) => call(),
                    Task::SettleClaims => self.settle_claims(),
                }
            }
        }
    }

    fn next_task(&self) -> Option<Task> {
        let state = &mut *self.state();
        let is_clear = |obstacle: Option<NodeId>| obstacle.is_none_or(|node| !self.host.is_busy(node));
        let is_due = state.tables.tree.additions.is_empty();
        state.tasks.pop_front_if(|(obstacle, _)| is_due && is_clear(*obstacle)).map(|(_, task)| task)
    }

    #[inline]
    pub(super) fn settle(&self) {
        if self.paused.get() == 0 {
            let pass = {
                let state = &mut *self.state();
                state.schedule.begin_pass(&mut state.tables)
            };
            if let Some(pass) = pass {
                let mut pass = guard(pass, |pass| self.state().schedule.end_pass(pass));
                let mut next = || {
                    let state = &mut *self.state();
                    next_step(&mut state.schedule, &mut state.tables, &self.host, &mut pass)
                };
                while let Some(step) = next() {
                    self.run(step);
                }
            }
            self.fill_early_variables();
        }
        self.bin.empty();
    }

    /// Nothing is borrowed here.
    #[inline]
    pub(super) fn run(&self, step: Step<H>) {
        match step {
            Step::InjectAndLoad(ticket, answers) => {
                if let Some(handle) = self.set_variables(ticket, answers) {
                    self.load(ticket, Some(handle));
                }
            }
            Step::Inject(ticket, answers) | Step::InjectAhead(ticket, answers) => {
                self.set_variables(ticket, answers);
            }
            Step::Load(ticket) => _ = self.load(ticket, None),
            Step::Unload(ticket, plan) => self.unload(ticket, &plan),
            Step::Refresh(ticket) => self.refresh(ticket),
            Step::MakeDefault(ticket, key) => {
                self.make_default(ticket.slot, &key);
                self.state().schedule.end_callback(ticket);
            }
            Step::AdoptObject { object, provider } => self.adopt_object(object, provider),
            Step::Reset(ticket) => self.reset_unanswered(ticket),
            Step::Retire(ticket) => _ = self.retire(ticket),
            Step::Publish(node) => self.publish(node, false),
            Step::ReadOwn(node) => self.publish_for_itself(node),
            Step::ReportEarly(ticket) => _ = self.report_unanswered_early(ticket),
            Step::Update(ticket, answers) => {
                self.update(ticket, answers);
                self.state().schedule.end_callback(ticket);
            }
            Step::Compare(node) => self.publish_assignments(node),
            Step::Hold(ticket, was_running) => self.hold(ticket, was_running),
            Step::Report(ticket) => self.report_failure(ticket),
            Step::Trace(node) => trace!("{} waits", self.host.path(node)),
            Step::EndWait(waiter) => self.host.end_wait(&waiter, true),
        }
    }
}
