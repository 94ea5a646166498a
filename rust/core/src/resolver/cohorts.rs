//! Sharing one lookup among nodes that would all make the same one.
//!
//! Nodes with one plan under one nearest provider get the same answers, as a level's thousand coins do. They form a
//! *cohort*, which keeps those answers and watches in its members' place. When the cohort is told of a change, it breaks up
//! and tells them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::answer::{Answer, Answers};
use super::lookup::{Asker, Finding, Origin};
use super::mirror::Slot;
use super::state::State;
use super::watchers::Watchers;
use crate::{Host, Plan, Relation};

pub struct Cohort<H: Host> {
    /// Held so that its address, which is the cohort's key, is not reused.
    plan: Rc<Plan<H>>,
    scope: Slot,
    answers: Answers<H>,
    /// The nodes that gave them.
    providers: SmallVec<[Slot; 3]>,
    members: Watchers,
}

pub struct Cohorts<H: Host> {
    all: Vec<Option<Cohort<H>>>,
    vacant: Vec<u32>,
}

/// A scope's cohorts, by the address of their plan.
#[derive(Default)]
pub struct CohortsBelow {
    numbers: FxHashMap<usize, u32>,
    /// Lookups made from just below the scope since it last tried to form a cohort.
    lookups: u8,
}

/// An entity that provides for a few nodes of its own would gain nothing from cohorts.
const LOOKUPS_BEFORE_FORMING: u8 = 8;

impl<H: Host> Cohorts<H> {
    pub fn new() -> Self {
        Cohorts { all: Vec::new(), vacant: Vec::new() }
    }
}

impl<H: Host> State<H> {
    /// The answers of the asker's cohort, which it joins. `None` if it must look for itself.
    #[inline]
    pub fn join_cohort(&mut self, host: &H, asker: Asker, plan: &Rc<Plan<H>>) -> Option<Answers<H>> {
        let record = &self.mirror[asker.slot];
        // A scope of its own may hold a fallback for it, or make it an autoload.
        if record.overridden || !record.is_in_tree() || record.scope().is_some() || self.additions.any_done {
            return None;
        }
        let scope = record.above?;
        let below = &mut self.mirror[scope].scope_mut()?.cohorts;
        let number = match below.numbers.get(&Rc::as_ptr(plan).addr()) {
            Some(number) => *number,
            None if below.lookups < LOOKUPS_BEFORE_FORMING => {
                below.lookups += 1;
                return None;
            }
            None => {
                below.lookups = 0;
                self.form_cohort(host, asker.slot, scope, plan)?
            }
        };
        let cohort = self.cohorts.all[number as usize].as_mut()?;
        let may_publish_anew = |provider: &Slot| {
            let record = &self.mirror[*provider];
            record.dependent.is_some() && record.scope().is_some_and(|scope| scope.plan.is_some() && !scope.fresh)
        };
        if cohort.providers.iter().any(may_publish_anew) {
            return None;
        }
        cohort.members.add(asker.watch, &self.stamps);
        Some(cohort.answers.iter().cloned().collect())
    }

    #[cold]
    fn form_cohort(&mut self, host: &H, first: Slot, scope: Slot, plan: &Rc<Plan<H>>) -> Option<u32> {
        if !plan.bad_markers.is_empty() || plan.needs.iter().any(|need| need.relation != Relation::Provider) {
            return None;
        }
        self.break_up_deserted_cohorts(scope);
        let number = self.cohorts.vacant.last().copied().unwrap_or(self.cohorts.all.len() as u32);
        let asker = Asker { slot: first, watch: Some(self.stamps.renew_cohort(number)), patient: false };
        let (mut answers, mut providers) = (Answers::new(), SmallVec::new());
        for need in &plan.needs {
            let (Finding::Answer(Answer::Given(given)), Origin::Ancestor(provider) | Origin::Autoload(provider)) =
                self.look_for(host, asker, need)
            else {
                return None;
            };
            // Nothing tells when an object that is not in the tree is freed.
            let is_in_tree = given.description.node.is_some_and(|node| self.mirror.find_in_tree(node).is_some());
            if given.description.mortal && !is_in_tree {
                return None;
            }
            answers.push(Answer::Given(given));
            if !providers.contains(&provider) {
                providers.push(provider);
            }
        }
        if self.cohorts.vacant.pop().is_none() {
            self.cohorts.all.push(None);
        }
        let cohort = Cohort { plan: Rc::clone(plan), scope, answers, providers, members: Watchers::default() };
        self.cohorts.all[number as usize] = Some(cohort);
        self.mirror[scope].scope_mut()?.cohorts.numbers.insert(Rc::as_ptr(plan).addr(), number);
        Some(number)
    }

    /// Plans come and go, so a long-lived scope sheds the cohorts that have no members before it takes more.
    fn break_up_deserted_cohorts(&mut self, scope: Slot) -> Option<()> {
        let numbers = &mut self.mirror[scope].scope_mut()?.cohorts.numbers;
        if numbers.len() < numbers.capacity() {
            return None;
        }
        let has_members = |number: &u32| {
            self.cohorts.all[*number as usize].as_mut().is_some_and(|cohort| cohort.members.sweep(&self.stamps))
        };
        let (kept, deserted): (Vec<u32>, Vec<u32>) = numbers.values().copied().partition(has_members);
        deserted.into_iter().for_each(|number| self.break_up_cohort(number));
        self.mirror[scope].scope_mut()?.cohorts.numbers.reserve(kept.len());
        Some(())
    }

    pub fn break_up_cohort(&mut self, number: u32) {
        let Some(mut cohort) = self.cohorts.all.get_mut(number as usize).and_then(Option::take) else { return };
        self.stamps.renew_cohort(number);
        self.cohorts.vacant.push(number);
        cohort.members.tell(&mut self.told);
        if let Some(scope) = self.mirror[cohort.scope].scope_mut() {
            scope.cohorts.numbers.remove(&Rc::as_ptr(&cohort.plan).addr());
        }
    }

    /// For a scope whose ancestors have changed.
    pub fn break_up_cohorts_below(&mut self, slot: Slot) {
        let Some(scope) = self.mirror[slot].scope_mut() else { return };
        for number in std::mem::take(&mut scope.cohorts).numbers.into_values() {
            self.break_up_cohort(number);
        }
    }
}
