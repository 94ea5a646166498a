//! Turning jobs into steps.

use std::rc::Rc;

use super::cycles::untangle;
use super::jobs::Schedule;
use super::judge::{Lack, Verdict, judge};
use super::pass::{Job, Pass};
use super::progress::{Ticket, WaitKind};
use super::status::{Event, Status};
use super::step::Step;
use super::waits::{next_awaited, unfilled_object};
use crate::resolver::dependents::{Answer, Answers};
use crate::resolver::lookup::{Asker, Tables};
use crate::{Host, PlanOf};

/// A `Logger`, or a handler of `failed`, can cause a new failure for each that it hears of. After this many rounds of that, the
/// rest are left for a later call.
const MAX_CONCLUSIONS: u32 = 1000;

/// `None` when the pass is over.
#[inline]
pub fn next_step<H: Host>(
    schedule: &mut Schedule<H>,
    tables: &mut Tables<H>,
    host: &H,
    pass: &mut Pass<H>,
) -> Option<Step<H>> {
    schedule.sorter.forget();
    let mut turn = Turn { schedule, tables, host, pass };
    loop {
        turn.take_jobs();
        if let Some(step) = turn.pass.steps.pop_front() {
            return Some(step);
        }
        let Turn { schedule, tables, pass, .. } = &mut turn;
        let (tree, sorter) = (&tables.tree, &mut schedule.sorter);
        if let Some(job) = pass.rechecks.pop(tree, host, sorter).or_else(|| pass.loads.pop(tree, host, sorter)) {
            if let Some(step) = turn.advance(job) {
                return Some(step);
            }
        } else if !pass.waiting.is_empty() {
            let waiting = std::mem::take(&mut pass.waiting);
            untangle(schedule, tables, host, pass, &waiting);
        } else if !turn.conclude() {
            return None;
        }
    }
}

struct Turn<'a, H: Host> {
    schedule: &'a mut Schedule<H>,
    tables: &'a mut Tables<H>,
    host: &'a H,
    pass: &'a mut Pass<H>,
}

impl<H: Host> Turn<'_, H> {
    #[inline]
    fn take_jobs(&mut self) {
        self.schedule.take_invalidated(self.tables);
        if !self.schedule.steps.is_empty() {
            self.pass.steps.extend(self.schedule.steps.drain(..));
        }
        for index in 0..self.schedule.jobs.len() {
            let job = self.schedule.jobs[index];
            let Some(progress) = self.schedule.get(job.ticket).filter(|progress| progress.has_job) else { continue };
            if std::mem::replace(&mut progress.job_in, self.pass.number) != self.pass.number {
                if progress.owes_unloading { self.pass.rechecks.push(job) } else { self.pass.loads.push(job) }
            }
        }
        self.schedule.jobs.clear();
    }

    /// Takes a node as far as it goes without user code.
    #[inline]
    fn advance(&mut self, job: Job) -> Option<Step<H>> {
        let (ticket, slot) = (job.ticket, job.ticket.slot);
        let progress = self.schedule.get(ticket).filter(|progress| progress.has_job)?;
        progress.job_in = 0;
        if progress.is_busy {
            // It gets its job back when its callback returns.
            progress.has_job = false;
            return None;
        }
        let (status, owes_unloading, needs_refresh) =
            (progress.status(), progress.owes_unloading, progress.needs_refresh);
        self.schedule.history.cause = job.cause;
        if !self.schedule.admit(self.tables, self.host, self.pass, job, !owes_unloading) {
            return None;
        }
        let progress = self.schedule.get(ticket)?;
        (progress.has_job, progress.needs_refresh) = (false, false);
        if needs_refresh {
            return self.after(ticket, Step::Refresh(ticket));
        }
        let plan = Rc::clone(self.tables.dependents.plan(slot)?);
        match status {
            Status::Loaded => self.recheck(ticket, &plan),
            _ if owes_unloading => self.unload(ticket),
            Status::Idle | Status::Entering | Status::Injecting => None,
            _ if !self.tables.dependents.wants_loading(slot) => Some(Step::Retire(ticket)),
            _ => self.resolve(ticket, &plan),
        }
    }

    /// The node's job goes on after this step.
    fn after(&mut self, ticket: Ticket, step: Step<H>) -> Option<Step<H>> {
        self.schedule.add_job(ticket.slot);
        self.take_jobs();
        Some(step)
    }

    #[inline]
    fn judge(&mut self, ticket: Ticket, plan: &PlanOf<H>) -> Option<Verdict<H::Value>> {
        let progress = self.schedule.get(ticket)?;
        progress.is_stale = false;
        let (patient, has_loaded) = (progress.status() != Status::Loaded, progress.has_loaded);
        let watch = Some(self.tables.watches.renew(ticket.slot));
        let asker = Asker { slot: ticket.slot, watch, patient, has_loaded, can_read: true, early: None };
        Some(judge(self.tables, self.host, asker, plan, self.schedule.any_done))
    }

    /// Unloads a loaded node if its answers have changed.
    fn recheck(&mut self, ticket: Ticket, plan: &Rc<PlanOf<H>>) -> Option<Step<H>> {
        let verdict = self.judge(ticket, plan)?;
        let node = self.tables.tree.id(ticket.slot);
        let given = self.tables.dependents.given(ticket.slot).filter(|(set_with, _)| Rc::ptr_eq(set_with, plan));
        let is_forced = self.schedule.get(ticket)?.is_forced;
        match (verdict, given) {
            (Verdict::Unread(provider), _) => return self.after(ticket, Step::Compare(self.tables.tree.id(provider))),
            (Verdict::Answered(answers), Some((_, given))) if !is_forced => {
                let mut changed = answers.iter().zip(given).filter(|(new, old)| !new.is_same(old, node)).peekable();
                changed.peek()?;
                // A setter that keeps changing its own array is stopped as it loads again.
                if changed.all(|(new, _)| matches!(new, Answer::Live(_))) && self.schedule.count(ticket.slot) {
                    self.schedule.get(ticket)?.is_busy = true;
                    return Some(Step::Update(ticket, answers));
                }
            }
            _ => {}
        }
        let progress = self.schedule.get(ticket)?;
        progress.apply(Event::Unload);
        progress.is_stale = true;
        self.tables.variables.make_due(ticket.slot);
        self.tables.variables.expect(ticket.slot, true);
        self.unload(ticket)
    }

    fn unload(&mut self, ticket: Ticket) -> Option<Step<H>> {
        let step = self.schedule.begin_unloading(self.tables, self.host, ticket.slot);
        if step.is_none() {
            self.schedule.end_callback(ticket);
        }
        step
    }

    #[inline]
    fn resolve(&mut self, ticket: Ticket, plan: &PlanOf<H>) -> Option<Step<H>> {
        let progress = self.schedule.get(ticket)?;
        if std::mem::take(&mut progress.is_early) {
            return self.after(ticket, Step::ReportEarly(ticket));
        }
        if plan.provides.iter().any(|it| plan.serves_itself_with(it))
            && !std::mem::replace(&mut progress.has_read_own, true)
        {
            return self.after(ticket, Step::ReadOwn(self.tables.tree.id(ticket.slot)));
        }
        let kept = progress.blocked.as_mut().and_then(|blocked| blocked.answers.take()).filter(|_| !progress.is_stale);
        match kept.map(Verdict::Answered).or_else(|| self.judge(ticket, plan))? {
            Verdict::Answered(answers) => return self.load_or_wait(ticket, answers),
            Verdict::Unread(provider) => return self.after(ticket, Step::Compare(self.tables.tree.id(provider))),
            Verdict::MakeDefault(key) => {
                let progress = self.schedule.get(ticket)?;
                (progress.is_busy, progress.is_stale) = (true, true);
                return Some(Step::MakeDefault(ticket, key));
            }
            Verdict::TooEarly => {
                self.schedule.get(ticket)?.apply(Event::TooEarly);
                return None;
            }
            Verdict::Failed => self.schedule.fail(self.tables, ticket, None),
            Verdict::Lacking(lack) => self.lack(ticket, lack),
        }
        self.tables.dependents.given(ticket.slot).map(|_| Step::Reset(ticket))
    }

    #[inline]
    fn load_or_wait(&mut self, ticket: Ticket, answers: Answers<H::Value>) -> Option<Step<H>> {
        if let Some(step) = answers.iter().find_map(|answer| self.adoption(answer)) {
            return self.after(ticket, step);
        }
        let Some((awaited, is_pending)) = next_awaited(self.schedule, self.tables, ticket.slot, &answers) else {
            return self.schedule.begin_injecting(self.tables, ticket).then(|| Step::InjectAndLoad(ticket, answers));
        };
        self.schedule.wait_for(&self.tables.watches, awaited, self.tables.watches.current(ticket.slot));
        let nodes = answers.iter().filter_map(|answer| answer.nodes().first().filter(|_| answer.nodes().len() == 1));
        for awaited in nodes.filter_map(|node| self.tables.tree.find(*node)).chain([awaited]) {
            self.schedule.progress_mut(awaited).into_iter().for_each(|progress| progress.is_awaited = true);
        }
        self.wait(ticket, Some(answers), Lack::default(), is_pending);
        None
    }

    /// The step that has a provided object's own markers filled, unless that is done or under way.
    #[inline]
    fn adoption(&self, answer: &Answer<H::Value>) -> Option<Step<H>> {
        let (object, Answer::Value(value)) = (unfilled_object(answer)?, answer) else { return None };
        let progress = self.tables.tree.find(object).and_then(|slot| self.schedule.progress(slot));
        if progress.is_some_and(|progress| progress.status() != Status::Idle) {
            return None;
        }
        if self.host.is_filled(object) || !self.host.exists(object) {
            value.unfilled.set(None);
            return None;
        }
        Some(Step::AdoptObject { object, provider: value.provider? })
    }

    fn lack(&mut self, ticket: Ticket, lack: Lack) {
        let mut any_pending = false;
        for wait in &lack.waits {
            if wait.kind == WaitKind::Pending {
                self.schedule.wait_for(&self.tables.watches, wait.provider, self.tables.watches.current(ticket.slot));
            }
            if let Some(provider) = self.schedule.progress_mut(wait.provider) {
                provider.is_awaited = true;
                any_pending |= provider.is_pending();
            }
        }
        // If more than a provider's next loading is wanting, those who expected fresh values make do with the ones that it has.
        if !any_pending && self.tables.variables.expect(ticket.slot, false) {
            self.schedule.wake_waiters(&self.tables.watches, ticket.slot);
        }
        self.wait(ticket, None, lack, any_pending);
    }

    /// A cycle is looked for as soon as it can be whole, so that it loads in its place in the order.
    fn wait(&mut self, ticket: Ticket, answers: Option<Answers<H::Value>>, lack: Lack, any_pending: bool) {
        let Some(progress) = self.schedule.get(ticket) else { return };
        progress.apply(Event::Wait);
        let is_awaited = progress.is_awaited;
        let blocked = progress.blocked_mut();
        (blocked.answers, blocked.failure) = (answers, None);
        Lack { waits: blocked.waits, lacks_component: blocked.lacks_component, lost: blocked.lost } = lack;
        self.schedule.deadlines.unloaded.push(ticket);
        if log::log_enabled!(log::Level::Trace) {
            self.pass.steps.push_back(Step::Trace(self.tables.tree.id(ticket.slot)));
        }
        self.pass.waiting.push(ticket);
        if is_awaited && !any_pending {
            untangle(self.schedule, self.tables, self.host, self.pass, &[ticket]);
        }
    }

    /// At the end of the outermost pass, deals with the nodes that are left unloaded. True if there were any.
    #[inline]
    fn conclude(&mut self) -> bool {
        let Turn { schedule, tables, pass, .. } = self;
        if schedule.nesting > 1 || !schedule.deadlines.any_at_end_of_pass() || pass.conclusions == MAX_CONCLUSIONS {
            return false;
        }
        let mut unloaded = std::mem::take(&mut schedule.deadlines.unloaded);
        // Those who expected fresh values from a provider that has come to rest make do with the ones that it has.
        for ticket in &unloaded {
            let rests = schedule.get(*ticket).is_some_and(|progress| progress.is_stuck());
            if rests && tables.variables.expect(ticket.slot, false) {
                schedule.wake_waiters(&tables.watches, ticket.slot);
            }
        }
        if schedule.jobs.is_empty() {
            pass.conclusions += 1;
            unloaded.drain(..).for_each(|ticket| self.leave_unloaded(ticket));
            self.pass.steps.extend(self.schedule.deadlines.due.drain(..).map(Step::EndWait));
        }
        self.schedule.deadlines.unloaded = unloaded;
        true
    }

    fn leave_unloaded(&mut self, ticket: Ticket) {
        let outermost_pass = self.schedule.outermost_pass;
        let Some(progress) = self.schedule.get(ticket) else { return };
        let status = progress.status();
        if !matches!(status, Status::Queued | Status::Waiting | Status::Failed) {
            return;
        }
        let was_running = progress.started_in < outermost_pass;
        let blocked = progress.blocked_mut();
        if self.tables.tree.is_inside(ticket.slot) && !blocked.is_held {
            self.pass.steps.push_back(Step::Hold(ticket, was_running));
        }
        let is_incomplete = blocked.lacks_component || status == Status::Failed;
        if !is_incomplete && status == Status::Waiting {
            blocked.reported.clear();
        }
        let may_stall = blocked.lost.is_some() || blocked.waits.iter().any(|wait| wait.kind != WaitKind::Pending);
        let began = (may_stall && blocked.stalled_since.is_none()).then(|| self.host.now());
        blocked.stalled_since = began.or(blocked.stalled_since).filter(|_| may_stall);
        self.schedule.deadlines.stalls.extend(began.map(|since| (since, ticket)));
        if is_incomplete {
            self.schedule.deadlines.incomplete.push(ticket);
        }
        if status == Status::Failed {
            self.pass.steps.push_back(Step::Report(ticket));
        }
    }
}
