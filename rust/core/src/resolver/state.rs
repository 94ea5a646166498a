//! All that the resolver remembers, and the small steps that every part of it takes.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::answer::Given;
use super::cohorts::Cohorts;
use super::dependent::{Dependent, Status, Ticket};
use super::entering::Additions;
use super::leaving::Removals;
use super::mirror::{Mirror, Place, Slot};
use super::scope::Scope;
use super::settle::{Job, Settling};
use super::watchers::{Stamps, Watch, Watcher};
use crate::{Class, Host, Key, NodeId};

pub struct AutoloadNode<H: Host> {
    pub slot: Slot,
    pub rank: usize,
    pub name: Key,
    pub class: Class,
    pub given: Rc<Given<H>>,
}

pub struct State<H: Host> {
    pub mirror: Mirror<H>,
    pub stamps: Stamps,
    pub cohorts: Cohorts<H>,
    /// Every node that has a scope, to say in an error where a key is provided.
    pub providers: FxHashSet<Slot>,
    /// In project order.
    pub autoloads: Vec<AutoloadNode<H>>,
    /// Holds no offers, only the watches of lookups that got as far as the autoloads.
    pub autoload_watchers: Scope<H>,
    /// Watches that a change has told, and that are yet to become jobs.
    pub told: Vec<Watch>,
    pub additions: Additions,
    pub removals: Removals,
    /// For when both are over.
    pub tasks: VecDeque<Box<dyn FnOnce()>>,
    pub is_running_tasks: bool,
    pub settling: Settling<H>,
    /// Nodes that lack a component, to be reported if they still do at the end of the frame.
    pub incomplete: Vec<Ticket>,
    /// Nodes that wait for a reservation, the oldest first.
    pub stalls: VecDeque<(f64, Ticket)>,
    clock: u64,
}

impl<H: Host> State<H> {
    pub fn new() -> Self {
        State {
            mirror: Mirror::new(),
            stamps: Stamps::default(),
            cohorts: Cohorts::new(),
            providers: FxHashSet::default(),
            autoloads: Vec::new(),
            autoload_watchers: Scope::new(),
            told: Vec::new(),
            additions: Additions::default(),
            removals: Removals::default(),
            tasks: VecDeque::new(),
            is_running_tasks: false,
            settling: Settling::new(),
            incomplete: Vec::new(),
            stalls: VecDeque::new(),
            clock: 0,
        }
    }

    /// A number greater than every earlier one.
    #[inline]
    pub fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    #[inline]
    pub fn dependent(&mut self, ticket: Ticket) -> Option<&mut Dependent<H>> {
        self.mirror.get(ticket.slot)?;
        self.mirror[ticket.slot].dependent.as_deref_mut().filter(|dependent| dependent.stay == ticket.stay)
    }

    #[inline]
    pub fn ticket(&self, slot: Slot) -> Option<Ticket> {
        self.mirror[slot].dependent.as_ref().map(|dependent| Ticket { slot, stay: dependent.stay })
    }

    /// The node's record. One outside the tree lasts until the node is freed.
    pub fn remember(&mut self, host: &H, node: NodeId) -> Slot {
        let slot = self.mirror.find_or_insert(node);
        let record = &mut self.mirror[slot];
        if !record.is_in_tree() && !std::mem::replace(&mut record.watched_for_free, true) {
            host.watch_free(node);
        }
        slot
    }

    /// Has the node judged again by the next settling.
    #[inline]
    pub fn mark_dirty(&mut self, slot: Slot) {
        let record = &mut self.mirror[slot];
        let Some(dependent) = &mut record.dependent else { return };
        if dependent.status == Status::Idle || matches!(record.place, Place::Entering | Place::Done) {
            return;
        }
        dependent.dirty = true;
        self.settling.dirty.push(Job::new(slot, dependent, self.settling.cause));
    }

    /// Marks the watchers that changes have told.
    #[inline]
    pub fn mark_told(&mut self) {
        while let Some(watch) = self.told.pop() {
            match watch.watcher() {
                _ if !self.stamps.is_current(watch) => {}
                Watcher::Node(slot) => self.mark_dirty(slot),
                Watcher::Cohort(number) => self.break_up_cohort(number),
            }
        }
    }

    /// Marks them, but to be judged only when the tree operation under way has ended.
    #[inline]
    pub fn hold_told(&mut self) {
        if !self.told.is_empty() {
            let first = self.settling.dirty.len();
            self.mark_told();
            self.settling.held.extend(self.settling.dirty.drain(first..));
        }
    }

    #[inline]
    pub fn tell_load_watchers(&mut self, slot: Slot) {
        if let Some(roles) = &mut self.mirror[slot].roles {
            let first = self.told.len();
            roles.load_watchers.tell(&mut self.told);
            // The members of a cycle still watch each other as they load together, though none waits any more.
            let still_waits = |watch: &Watch| match watch.watcher() {
                Watcher::Node(slot) => (self.mirror[slot].dependent.as_ref())
                    .is_some_and(|dependent| !matches!(dependent.status, Status::Injecting | Status::Loaded)),
                Watcher::Cohort(_) => false,
            };
            self.told.extract_if(first.., |watch| !still_waits(watch)).for_each(drop);
            self.mark_told();
        }
    }

    /// The node's scope, which is made if it has none.
    pub fn scope(&mut self, slot: Slot) -> &mut Scope<H> {
        if self.mirror[slot].scope().is_none() {
            self.mirror[slot].roles().scope = Some(Box::new(Scope::new()));
            self.providers.insert(slot);
            // Those below have looked past this node without leaving a watch on it.
            self.revisit_below(slot, false);
        }
        self.mirror[slot].scope_mut().expect("the scope was just made")
    }

    /// Renews what the nodes below inherit, and has them judged again. Unless `everywhere`, it skips what lies under an
    /// entering provider, where nobody has looked yet. That keeps it linear when nested nodes provide in their `_ready`.
    pub fn revisit_below(&mut self, top: Slot, everywhere: bool) {
        let mut pending: Vec<Slot> = self.mirror.children(top).collect();
        while let Some(slot) = pending.pop() {
            self.mirror.hang(slot, self.mirror[slot].parent);
            self.mark_dirty(slot);
            self.break_up_cohorts_below(slot);
            let record = &self.mirror[slot];
            if everywhere || record.place != Place::Entering || record.scope().is_none() {
                pending.extend(self.mirror.children(slot));
            }
        }
    }
}
