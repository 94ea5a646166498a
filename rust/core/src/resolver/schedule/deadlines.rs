//! Dependents that a pass has left unloaded, and when each is to be looked at again.

use std::collections::VecDeque;

use super::progress::Ticket;
use crate::kept::Kept;

pub struct Deadlines<V> {
    /// For the end of the outermost pass, when they are held and their failures are logged.
    pub(super) unloaded: Vec<Ticket>,
    /// Scripts that awaited a node without dependencies, to be resumed then.
    pub(super) due: Vec<Kept<V>>,
    /// Those that have failed or lack a component. What is yet to be reported of them is, at the end of the frame.
    pub(super) incomplete: Vec<Ticket>,
    /// Those that wait for a reservation, and since when, the oldest first.
    pub(super) stalls: VecDeque<(f64, Ticket)>,
}

impl<V> Default for Deadlines<V> {
    fn default() -> Self {
        Deadlines { unloaded: Vec::new(), due: Vec::new(), incomplete: Vec::new(), stalls: VecDeque::new() }
    }
}

impl<V> Deadlines<V> {
    #[inline]
    pub(super) fn any_at_end_of_pass(&self) -> bool {
        !self.unloaded.is_empty() || !self.due.is_empty()
    }

    pub fn take_incomplete(&mut self) -> Vec<Ticket> {
        std::mem::take(&mut self.incomplete)
    }

    pub fn any_stall(&self) -> bool {
        !self.stalls.is_empty()
    }

    /// One whose wait began by `deadline`, and when it did.
    pub fn next_stall(&mut self, deadline: f64) -> Option<(f64, Ticket)> {
        self.stalls.pop_front_if(|(since, _)| *since <= deadline)
    }
}
