//! Who to tell when something changes.
//!
//! A watch is told once and then forgotten. Nobody unsubscribes: a node that is judged again takes a new stamp, which
//! makes its old watches stale, and stale ones are dropped whenever a list would otherwise grow.

use smallvec::SmallVec;

use super::mirror::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    pub slot: Slot,
    pub stamp: u32,
}

#[derive(Default)]
pub struct Watchers(SmallVec<[Watch; 2]>);

/// The current watch stamp of each slot. It lies apart from the records so that sweeping a list reads little memory.
#[derive(Default)]
pub struct Stamps(Vec<u32>);

impl Stamps {
    /// Makes the slot's earlier watches stale.
    #[inline]
    pub fn renew(&mut self, slot: Slot) -> Watch {
        if self.0.len() <= slot.index() {
            self.0.resize(slot.index() + 1, 0);
        }
        let stamp = &mut self.0[slot.index()];
        *stamp = stamp.wrapping_add(1);
        Watch { slot, stamp: *stamp }
    }

    #[inline]
    pub fn is_current(&self, watch: Watch) -> bool {
        self.0[watch.slot.index()] == watch.stamp
    }
}

impl Watchers {
    #[inline]
    pub fn add(&mut self, watch: Option<Watch>, stamps: &Stamps) {
        let Some(watch) = watch else { return };
        if self.0.len() == self.0.capacity() {
            self.sweep(stamps);
            self.0.reserve(self.0.len());
        }
        self.0.push(watch);
    }

    /// Drops the stale watches, and says whether any is left.
    pub fn sweep(&mut self, stamps: &Stamps) -> bool {
        self.0.retain(|watch| stamps.is_current(*watch));
        !self.0.is_empty()
    }

    /// Moves the watches to `told`.
    #[inline]
    pub fn tell(&mut self, told: &mut Vec<Watch>) {
        told.extend(self.0.drain(..));
    }
}
