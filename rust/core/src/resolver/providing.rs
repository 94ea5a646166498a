//! The calls that change what a node provides.

use std::rc::Rc;

use log::info;

use super::Resolver;
use super::mirror::Slot;
use super::scope::{Content, Offer, Source};
use super::state::State;
use crate::{Host, Key, NodeId};

/// A value, and the keys that it answers, its own first.
pub struct Gift<V> {
    pub keys: Vec<Key>,
    pub value: V,
}

impl<H: Host> Resolver<H> {
    /// Provides or replaces a value. A null one, or one with no key, is ignored.
    pub fn provide(&self, node: NodeId, gift: Gift<H::Value>) {
        if let Some(offer) = self.offer_of(gift, Some(node), Source::Call, false) {
            self.make_offer(node, "provides", offer);
        }
    }

    /// Promises a later `provide`, in place of any value.
    pub fn reserve(&self, node: NodeId, key: &Key) {
        self.make_offer(node, "reserves", without_value(key, Content::Reserved));
    }

    /// Says that a reservation will not be kept. Its dependents fail, and are told the reason.
    pub fn refuse(&self, node: NodeId, key: &Key, reason: &str) {
        self.make_offer(node, "can't provide", without_value(key, Content::Refused(reason.into())));
    }

    /// Ends the value or reservation with this key, or else those that answer it as a subclass.
    pub fn withdraw(&self, node: NodeId, key: &Key) {
        info!("{} withdraws `{key}`", self.host.path(node));
        self.locate(node);
        self.change(|state| {
            let slot = state.mirror.find(node)?;
            let mut offers = state.mirror[slot].scope()?.offers(key).to_vec();
            if offers.iter().any(|offer| offer.key() == key) {
                offers.retain(|offer| offer.key() == key);
            }
            offers.iter().for_each(|offer| state.retract(slot, offer));
            Some(())
        });
    }

    /// Has `node` provide `gifts` on behalf of `lender`, in place of what `lender` gave it before.
    pub fn lend(&self, lender: NodeId, node: NodeId, gifts: Vec<Gift<H::Value>>, fallback: bool) {
        let offer_of = |(place, gift)| self.offer_of(gift, Some(node), Source::Lender(lender, place), fallback);
        self.lend_offers(lender, node, gifts.into_iter().enumerate().filter_map(offer_of).collect());
    }

    /// As [`lend`](Self::lend), but reserves the keys, or with a `refusal` says why they will not be provided.
    pub fn lend_promises(&self, lender: NodeId, node: NodeId, keys: &[Key], refusal: Option<&str>) {
        let content = || refusal.map_or(Content::Reserved, |reason| Content::Refused(reason.into()));
        let offer_of = |(place, key)| Offer { source: Source::Lender(lender, place), ..without_value(key, content()) };
        self.lend_offers(lender, node, keys.iter().enumerate().map(offer_of).collect());
    }

    fn lend_offers(&self, lender: NodeId, node: NodeId, offers: Vec<Offer<H>>) {
        let slot = self.locate(node);
        self.change(|state| {
            let before = state.scope(slot).lent.remove(&lender).unwrap_or_default();
            let lent: Vec<_> = offers.into_iter().map(|offer| state.offer(&self.host, slot, offer)).collect();
            for (place, old) in before.iter().enumerate() {
                if lent.get(place).is_none_or(|new| !Rc::ptr_eq(new, old)) {
                    state.retract(slot, old);
                }
            }
            if !lent.is_empty() {
                state.scope(slot).lent.insert(lender, lent);
            }
        });
    }

    /// The node and all below it get this value, whatever is provided.
    pub fn fake(&self, node: NodeId, gift: Gift<H::Value>) {
        let Some(offer) = self.offer_of(gift, None, Source::Call, false) else { return };
        info!("{} fakes `{}`", self.host.path(node), offer.key());
        let slot = self.locate(node);
        self.change(|state| {
            let fakes = &mut state.scope(slot).fakes;
            fakes.retain(|fake| fake.key() != offer.key());
            fakes.push(Rc::new(offer));
            state.spread_override(slot);
        });
    }

    /// Below the node, the value that answers `key` there is given only as a view.
    pub fn restrict(&self, node: NodeId, key: &Key) {
        let slot = self.locate(node);
        self.change(|state| {
            if !state.scope(slot).restrictions.contains(key) {
                state.scope(slot).restrictions.push(key.clone());
                state.spread_override(slot);
            }
        });
    }

    fn offer_of(
        &self,
        gift: Gift<H::Value>,
        provider: Option<NodeId>,
        source: Source,
        fallback: bool,
    ) -> Option<Offer<H>> {
        gift.keys.first()?;
        let content = Content::Value(self.give(gift.value, provider, None)?);
        Some(Offer { keys: gift.keys, source, fallback, content })
    }

    fn make_offer(&self, node: NodeId, verb: &str, offer: Offer<H>) {
        info!("{} {verb} `{}`", self.host.path(node), offer.key());
        let slot = self.locate(node);
        self.change(|state| drop(state.offer(&self.host, slot, offer)));
    }
}

fn without_value<H: Host>(key: &Key, content: Content<H>) -> Offer<H> {
    Offer { keys: vec![key.clone()], source: Source::Call, fallback: false, content }
}

impl<H: Host> State<H> {
    /// Lookups leave no watch for fakes and restrictions, which are rare, so a new one visits everyone below it.
    fn spread_override(&mut self, slot: Slot) {
        self.mirror[slot].overridden = true;
        self.mirror[slot].roles().presence_watchers.tell(&mut self.told);
        self.mark_dirty(slot);
        self.revisit_below(slot, true);
    }
}
