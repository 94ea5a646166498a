//! Working through the dirty nodes.
//!
//! Each change settles what it disturbed before its call returns, so a change inside a callback settles inside the
//! settling that ran the callback. The inner one takes only its own nodes, which keeps the outer ones in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Resolver;
use super::dependent::{Dependent, Status, Ticket};
use super::mirror::Slot;
use super::state::State;
use crate::Host;
use crate::kept::Kept;

/// Deeper changes are left to the settling that is under way, so that a long chain of them can't overflow the stack.
const MAX_NESTING: u32 = 32;
/// A node whose loading has led back to its own loading this often is stopped.
const MAX_ROUNDS: u32 = 100;
/// So is a chain of loadings this long, each caused by the last.
const MAX_CHAIN: u32 = 1_000_000;

/// A dirty node. Loaded ones sort first, so that all who must unload have done so before any loads again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    is_load: bool,
    order: u64,
    pub ticket: Ticket,
    cause: Cause,
}

impl Job {
    #[inline]
    pub fn new<H: Host>(slot: Slot, dependent: &Dependent<H>, cause: Cause) -> Self {
        let ticket = Ticket { slot, stay: dependent.stay };
        // Judging a node again after each of a thousand that it waits for would be quadratic, so it comes after the last.
        let last_awaited = dependent.blocked.as_ref().map_or(0, |blocked| blocked.last_awaited);
        let order = (2 * dependent.order).max(2 * last_awaited + 1);
        Job { is_load: dependent.status != Status::Loaded, order, ticket, cause }
    }
}

/// The loading that led to a job, as a place in `Settling::causes`.
pub type Cause = Option<u32>;

struct Loading {
    slot: Slot,
    cause: Cause,
    chain: u32,
}

pub struct Settling<H: Host> {
    /// For the next settling.
    pub dirty: Vec<Job>,
    /// For the end of the tree operation under way.
    pub held: Vec<Job>,
    /// Nodes that wait or have failed, to switch off and report if they still do at the end.
    pub blocked: Vec<Ticket>,
    /// Scripts whose `until_loaded` has ended.
    pub due: Vec<Kept<H::Value>>,
    pub cause: Cause,
    causes: Vec<Loading>,
    pub paused: u32,
    nesting: u32,
    /// Counts the outermost settlings.
    number: u32,
    spare_queue: BinaryHeap<Reverse<Job>>,
}

impl<H: Host> Settling<H> {
    pub fn new() -> Self {
        Settling {
            dirty: Vec::new(),
            held: Vec::new(),
            blocked: Vec::new(),
            due: Vec::new(),
            cause: None,
            causes: Vec::new(),
            paused: 0,
            nesting: 0,
            number: 0,
            spare_queue: BinaryHeap::new(),
        }
    }

    #[inline]
    pub fn has_work(&self) -> bool {
        !self.dirty.is_empty() || !self.due.is_empty()
    }
}

impl<H: Host> State<H> {
    /// Makes this node the cause of what follows. False if it has been its own cause too often.
    #[inline]
    pub fn count_loading(&mut self, slot: Slot) -> bool {
        let Settling { causes, cause, number, .. } = &mut self.settling;
        // A job that was held over from an earlier settling names a cause that has been forgotten.
        *cause = cause.filter(|cause| (*cause as usize) < causes.len());
        let chain = cause.and_then(|cause| causes.get(cause as usize)).map_or(0, |loading| loading.chain) + 1;
        causes.push(Loading { slot, cause: *cause, chain });
        *cause = Some(causes.len() as u32 - 1);

        let Some(dependent) = &mut self.mirror[slot].dependent else { return true };
        let count = if dependent.loads.0 == *number { dependent.loads.1 } else { 0 };
        let is_endless = count == u32::MAX
            || chain > MAX_CHAIN
            || (count % MAX_ROUNDS == MAX_ROUNDS - 1 && {
                let history = std::iter::successors(causes.last(), |loading| causes.get(loading.cause? as usize));
                history.filter(|loading| loading.slot == slot).count() > 2
            });
        dependent.loads = (*number, if is_endless { u32::MAX } else { count + 1 });
        !is_endless
    }

    /// Whether the job is to be done now.
    #[inline]
    fn begin(&mut self, host: &H, job: Job) -> bool {
        let last_removal = self.removals.under_way(host);
        let Some(dependent) = self.dependent(job.ticket) else { return false };
        // A busy node is marked again when its callback returns.
        if !dependent.dirty || dependent.busy {
            return false;
        }
        // Until a removal ends, there is no telling which nodes it will take, and none of those may load again.
        if dependent.status != Status::Loaded && last_removal.is_some_and(|removed| dependent.order < removed) {
            self.settling.held.push(job);
            self.await_end_of_removal(host);
            return false;
        }
        self.settling.cause = job.cause;
        true
    }
}

impl<H: Host> Resolver<H> {
    /// Makes a change, and settles whom it concerns.
    #[inline]
    pub(super) fn change<R>(&self, change: impl FnOnce(&mut State<H>) -> R) -> R {
        let result = {
            let mut state = self.state();
            let result = change(&mut state);
            state.mark_told();
            result
        };
        self.settle();
        result
    }

    /// Makes several changes that take effect together, before this returns.
    pub fn batch<R>(&self, changes: impl FnOnce() -> R) -> R {
        let result = self.while_paused(changes);
        self.settle();
        result
    }

    /// Makes changes that take effect together when the tree operation under way ends. For `_enter_tree` and `_exit_tree`.
    pub fn hold<R>(&self, changes: impl FnOnce() -> R) -> R {
        let first = self.state().settling.dirty.len();
        let result = self.while_paused(changes);
        let mut state = self.state();
        let Settling { dirty, held, .. } = &mut state.settling;
        held.extend(dirty.drain(first.min(dirty.len())..));
        state.await_end_of_removal(&self.host);
        result
    }

    fn while_paused<R>(&self, changes: impl FnOnce() -> R) -> R {
        self.state().settling.paused += 1;
        let result = changes();
        let settling = &mut self.state().settling;
        settling.paused = settling.paused.saturating_sub(1);
        result
    }

    #[inline]
    pub(super) fn settle(&self) {
        let can_begin = {
            let settling = &self.state().settling;
            settling.has_work() && settling.paused == 0 && settling.nesting < MAX_NESTING
        };
        if can_begin {
            self.work_through();
        }
        self.bin.empty();
    }

    fn work_through(&self) {
        let (mut queue, outer_cause, is_outermost) = {
            let settling = &mut self.state().settling;
            settling.nesting += 1;
            (std::mem::take(&mut settling.spare_queue), settling.cause, settling.nesting == 1)
        };
        let mut stuck = Vec::new();
        loop {
            while let Some(ticket) = self.next_job(&mut queue) {
                self.advance(ticket, &mut stuck);
            }
            if !stuck.is_empty() {
                self.untangle(std::mem::take(&mut stuck));
            } else if !(is_outermost && self.conclude()) {
                break;
            }
        }
        let settling = &mut self.state().settling;
        settling.nesting = settling.nesting.saturating_sub(1);
        settling.cause = outer_cause;
        settling.spare_queue = queue;
        if is_outermost {
            settling.causes.clear();
            settling.cause = None;
            settling.number = settling.number.wrapping_add(1);
        }
    }

    #[inline]
    fn next_job(&self, queue: &mut BinaryHeap<Reverse<Job>>) -> Option<Ticket> {
        let mut state = self.state();
        for job in state.settling.dirty.drain(..) {
            queue.push(Reverse(job));
        }
        std::iter::from_fn(|| queue.pop()).find(|job| state.begin(&self.host, job.0)).map(|job| job.0.ticket)
    }
}
