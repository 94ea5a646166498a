//! Who to tell when something changes.
//!
//! A watch is told once and then forgotten. Nobody unsubscribes: a node that is judged again takes a new stamp, which
//! makes its old watches stale, and stale ones are dropped whenever a list would otherwise grow.

use smallvec::SmallVec;

use super::mirror::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    /// A slot's index or a cohort's number, doubled, plus one for a cohort. A watch is small because there are so many.
    watcher: u32,
    stamp: u32,
}

pub enum Watcher {
    Node(Slot),
    Cohort(u32),
}

impl Watch {
    #[inline]
    pub fn watcher(self) -> Watcher {
        let index = self.watcher / 2;
        if self.watcher % 2 == 1 { Watcher::Cohort(index) } else { Watcher::Node(Slot::at(index as usize)) }
    }
}

#[derive(Default)]
pub struct Watchers(SmallVec<[Watch; 2]>);

/// The current stamp of each watcher. They lie apart from the records so that sweeping a list reads little memory.
#[derive(Default)]
pub struct Stamps(Vec<u32>);

impl Stamps {
    /// Makes the node's earlier watches stale.
    #[inline]
    pub fn renew(&mut self, slot: Slot) -> Watch {
        self.renew_watcher(slot.index() * 2)
    }

    pub fn renew_cohort(&mut self, number: u32) -> Watch {
        self.renew_watcher(number as usize * 2 + 1)
    }

    #[inline]
    fn renew_watcher(&mut self, watcher: usize) -> Watch {
        if self.0.len() <= watcher {
            self.0.resize(watcher + 64, 0);
        }
        let stamp = &mut self.0[watcher];
        *stamp = stamp.wrapping_add(1);
        Watch { watcher: watcher as u32, stamp: *stamp }
    }

    #[inline]
    pub fn is_current(&self, watch: Watch) -> bool {
        self.0[watch.watcher as usize] == watch.stamp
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
