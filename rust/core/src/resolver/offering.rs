//! Changing a scope's offers: what replaces what, and who is told.

use std::rc::Rc;

use super::mirror::Slot;
use super::scope::{Content, Offer, Source};
use super::state::State;
use crate::{Host, Key};

impl<H: Host> State<H> {
    /// Adds an offer in place of those that it supersedes. Offering what is already offered disturbs nobody.
    pub fn offer(&mut self, host: &H, slot: Slot, mut offer: Offer<H>) -> Rc<Offer<H>> {
        let scope = self.scope(slot);
        let mut superseded: Vec<_> =
            scope.offers(offer.key()).iter().filter(|old| supersedes(&offer, old)).cloned().collect();
        if offer.given().is_some() {
            let reservations =
                offer.keys.iter().flat_map(|key| scope.offers(key).iter().filter(move |old| old.key() == key));
            let ends = |old: &&Rc<Offer<H>>| old.given().is_none() && (old.fallback || !offer.fallback);
            superseded.extend(reservations.filter(ends).cloned());
        }
        // Whoever was answered by the value, under any of its keys, waits for the one that is promised in its place.
        if let (None, Source::Call, Some(old)) = (offer.given(), &offer.source, superseded.first()) {
            offer.keys.clone_from(&old.keys);
        }
        if let Content::Value(given) = &mut offer.content {
            let is_unchanged = |old: &&Rc<super::Given<H>>| {
                old.variable == given.variable
                    && host.same(old.value(), given.value())
                    && (offer.source != Source::Call || !self.has_left_since(old))
            };
            if let Some(old) = superseded.iter().filter_map(|old| old.given()).find(is_unchanged) {
                *given = Rc::clone(old);
            }
        }
        if let [old] = superseded.as_slice()
            && is_same_offer(old, &offer)
        {
            return Rc::clone(old);
        }
        superseded.iter().for_each(|old| self.retract(slot, old));
        let offer = Rc::new(offer);
        if let Some(scope) = self.mirror[slot].scope_mut() {
            scope.insert(&offer, &self.stamps, &mut self.told);
        }
        self.tell_if_autoload(slot, &offer.keys);
        offer
    }

    pub fn retract(&mut self, slot: Slot, offer: &Rc<Offer<H>>) {
        if let Some(scope) = self.mirror[slot].scope_mut() {
            scope.remove(offer, &mut self.told);
        }
        self.tell_if_autoload(slot, &offer.keys);
    }

    fn tell_if_autoload(&mut self, slot: Slot, keys: &[Key]) {
        if self.mirror[slot].scope().is_some_and(|scope| scope.is_autoload) {
            keys.iter().for_each(|key| self.autoload_watchers.tell(key, &mut self.told));
        }
    }

    fn has_left_since(&self, given: &super::Given<H>) -> bool {
        let record = given.description.node.and_then(|node| self.mirror.find(node)).map(|slot| &self.mirror[slot]);
        record.is_some_and(|record| {
            !record.is_in_tree() && record.roles.as_ref().is_some_and(|roles| roles.left_at > given.since)
        })
    }
}

/// A call replaces whatever had its key, and a variable's value replaces a call's. But two variables, or two entries of a
/// provider node, stand side by side: neither is the newer, so whoever asks is told of both.
fn supersedes<H: Host>(new: &Offer<H>, old: &Offer<H>) -> bool {
    old.key() == new.key()
        && match (&new.source, &old.source) {
            (Source::Call, _) => !old.fallback,
            (Source::Variable(_), Source::Call) => new.given().is_some() && !new.fallback,
            (new, old) => new == old,
        }
}

fn is_same_offer<H: Host>(a: &Offer<H>, b: &Offer<H>) -> bool {
    let has_same_content = match (&a.content, &b.content) {
        (Content::Value(a), Content::Value(b)) => Rc::ptr_eq(a, b),
        (Content::Reserved, Content::Reserved) => true,
        _ => false,
    };
    has_same_content && a.keys == b.keys && a.source == b.source && a.fallback == b.fallback
}
