//! Stopping callbacks that cause each other without end.

use crate::resolver::tree::Slot;

/// A node that has loaded this often in one call is stopped, if its loading has led back to its loading.
const MAX_ROUNDS: u32 = 100;
/// So is a chain of loadings this long, each caused by the last.
const MAX_CHAIN: u32 = 1_000_000;

/// The loading that led to a job, as its place in the history.
pub type Cause = Option<u32>;

struct Loading {
    slot: Slot,
    cause: Cause,
    chain: u32,
}

/// The loadings under the outermost pass.
#[derive(Default)]
pub struct History {
    loadings: Vec<Loading>,
    /// What is running now.
    pub cause: Cause,
    number: u32,
}

impl History {
    #[inline]
    pub fn clear(&mut self) {
        self.loadings.clear();
        (self.cause, self.number) = (None, self.number.wrapping_add(1));
    }

    /// Makes this node the cause of what follows, and counts that in `loads`. False if it is to be stopped.
    #[inline]
    pub fn record(&mut self, slot: Slot, loads: &mut (u32, u32)) -> bool {
        // A job that was parked under an earlier pass names a cause that has been forgotten.
        let cause = self.cause.filter(|cause| (*cause as usize) < self.loadings.len());
        let chain = cause.map_or(0, |cause| self.loadings[cause as usize].chain) + 1;
        self.cause = Some(self.loadings.len() as u32);
        self.loadings.push(Loading { slot, cause, chain });

        let count = if loads.0 == self.number { loads.1 } else { 0 };
        let is_endless =
            count == u32::MAX || chain > MAX_CHAIN || (count % MAX_ROUNDS == MAX_ROUNDS - 1 && self.is_own_cause(slot));
        *loads = (self.number, if is_endless { u32::MAX } else { count + 1 });
        !is_endless
    }

    fn is_own_cause(&self, slot: Slot) -> bool {
        let causes = std::iter::successors(self.loadings.last(), |loading| self.loadings.get(loading.cause? as usize));
        causes.filter(|loading| loading.slot == slot).nth(2).is_some()
    }
}
