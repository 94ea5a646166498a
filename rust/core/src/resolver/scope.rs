//! What one node provides, and who has looked there.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::answer::Given;
use super::cohorts::CohortsBelow;
use super::watchers::{Stamps, Watch, Watchers};
use crate::{Host, Key, NodeId, Plan};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// `provide`, `reserve` or `fake`.
    Call,
    /// The `PROVIDE` variable with this name.
    Variable(Key),
    /// A node that provides on this one's behalf, and the place in its list.
    Lender(NodeId, usize),
}

pub enum Content<H: Host> {
    Value(Rc<Given<H>>),
    Reserved,
    /// A reservation that will not be kept, and why.
    Refused(Rc<str>),
}

pub struct Offer<H: Host> {
    /// Every key that it answers, its own first.
    pub keys: Vec<Key>,
    pub source: Source,
    pub fallback: bool,
    pub content: Content<H>,
}

impl<H: Host> Offer<H> {
    pub fn key(&self) -> &Key {
        &self.keys[0]
    }

    pub fn given(&self) -> Option<&Rc<Given<H>>> {
        match &self.content {
            Content::Value(given) => Some(given),
            _ => None,
        }
    }
}

pub type Offers<H> = SmallVec<[Rc<Offer<H>>; 1]>;

/// All that concerns one key.
pub struct Entry<H: Host> {
    pub offers: Offers<H>,
    pub watchers: Watchers,
}

/// The offers that answer `key` best: the exact ones, else all. Among equals, a reservation hides the values, since the
/// choice isn't known until it ends.
#[inline]
pub fn best<H: Host>(offers: &[Rc<Offer<H>>], key: &Key, fallback: bool) -> Offers<H> {
    let candidates =
        || offers.iter().filter(|offer| offer.fallback == fallback && !(fallback && offer.given().is_none()));
    let any_exact = candidates().any(|offer| offer.key() == key);
    let equals = || candidates().filter(|offer| !any_exact || offer.key() == key);
    match equals().find(|offer| offer.given().is_none()) {
        Some(reservation) => std::iter::once(reservation).cloned().collect(),
        None => equals().cloned().collect(),
    }
}

pub struct Scope<H: Host> {
    entries: FxHashMap<Key, Entry<H>>,
    pub lent: FxHashMap<NodeId, Vec<Rc<Offer<H>>>>,
    pub fakes: Vec<Rc<Offer<H>>>,
    pub restrictions: Vec<Key>,
    /// The plan whose `PROVIDE` variables are offered here.
    pub plan: Option<Rc<Plan<H>>>,
    /// Those variables have been read at some time.
    pub ever_read: bool,
    /// They have been read since the node last entered the tree or unloaded.
    pub fresh: bool,
    pub is_autoload: bool,
    pub cohorts: CohortsBelow,
    reservations: usize,
}

impl<H: Host> Scope<H> {
    pub fn new() -> Self {
        Scope {
            entries: FxHashMap::default(),
            lent: FxHashMap::default(),
            fakes: Vec::new(),
            restrictions: Vec::new(),
            plan: None,
            ever_read: false,
            fresh: false,
            is_autoload: false,
            cohorts: CohortsBelow::default(),
            reservations: 0,
        }
    }

    pub fn overrides(&self) -> bool {
        !self.fakes.is_empty() || !self.restrictions.is_empty()
    }

    pub fn has_reservations(&self) -> bool {
        self.reservations > 0
    }

    /// The offers that answer `key`.
    #[inline]
    pub fn offers(&self, key: &Key) -> &[Rc<Offer<H>>] {
        self.entries.get(key).map_or(&[], |entry| &entry.offers)
    }

    /// The same, and `watch` is told when they change.
    #[inline]
    pub fn watch(&mut self, key: &Key, watch: Option<Watch>, stamps: &Stamps) -> &[Rc<Offer<H>>] {
        if watch.is_none() {
            return self.offers(key);
        }
        let entry = self.entry(key, stamps);
        entry.watchers.add(watch, stamps);
        &entry.offers
    }

    /// Each offer once, in no order.
    pub fn all_offers(&self) -> impl Iterator<Item = &Rc<Offer<H>>> {
        self.entries.iter().flat_map(|(key, entry)| entry.offers.iter().filter(move |offer| offer.key() == key))
    }

    pub fn insert(&mut self, offer: &Rc<Offer<H>>, stamps: &Stamps, told: &mut Vec<Watch>) {
        self.reservations += usize::from(offer.given().is_none());
        for key in &offer.keys {
            let entry = self.entry(key, stamps);
            entry.offers.push(Rc::clone(offer));
            entry.watchers.tell(told);
        }
    }

    pub fn remove(&mut self, offer: &Rc<Offer<H>>, told: &mut Vec<Watch>) {
        for key in &offer.keys {
            let Some(entry) = self.entries.get_mut(key) else { continue };
            let Some(place) = entry.offers.iter().rposition(|other| Rc::ptr_eq(other, offer)) else { continue };
            entry.offers.remove(place);
            entry.watchers.tell(told);
            self.reservations -= usize::from(offer.given().is_none() && key == offer.key());
        }
    }

    pub fn tell(&mut self, key: &Key, told: &mut Vec<Watch>) {
        if let Some(entry) = self.entries.get_mut(key) {
            entry.watchers.tell(told);
        }
    }

    pub fn tell_all(&mut self, told: &mut Vec<Watch>) {
        self.entries.values_mut().for_each(|entry| entry.watchers.tell(told));
    }

    #[inline]
    fn entry(&mut self, key: &Key, stamps: &Stamps) -> &mut Entry<H> {
        if !self.entries.contains_key(key) {
            if self.entries.len() == self.entries.capacity() {
                self.entries.retain(|_, entry| !entry.offers.is_empty() || entry.watchers.sweep(stamps));
                self.entries.reserve(self.entries.len());
            }
            self.entries.insert(key.clone(), Entry { offers: Offers::new(), watchers: Watchers::default() });
        }
        self.entries.get_mut(key).expect("the entry was just made")
    }
}
