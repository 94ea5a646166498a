//! Who answers: a fake, the nearest ancestor, an autoload, the nearest fallback, a default.

use std::rc::Rc;

use super::answer::{Answer, Given};
use super::defaults::Default;
use super::dependent::Status;
use super::mirror::Slot;
use super::scope::{Offer, Offers, Source, best};
use super::state::State;
use super::watchers::Watch;
use crate::{Host, Key, Need, NodeId, Relation, Shape};

/// Where a finding was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Fake(Slot),
    Ancestor(Slot),
    Autoload(Slot),
    Fallback(Slot),
    /// The node whose children were searched, or the ancestor that matched.
    Component(Slot),
    Default,
    Nowhere,
}

impl Origin {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Origin::Fake(slot)
            | Origin::Ancestor(slot)
            | Origin::Autoload(slot)
            | Origin::Fallback(slot)
            | Origin::Component(slot) => Some(slot),
            Origin::Default | Origin::Nowhere => None,
        }
    }
}

pub enum Finding<H: Host> {
    Answer(Answer<H>),
    Nothing,
    /// Reserved or refused.
    Reserved(Rc<Offer<H>>),
    /// The provider is about to load, and will then read its variable anew.
    Soon,
    /// A node that has left the tree, or a freed object.
    Absent(Rc<Given<H>>),
    /// A lazy default that has not been called.
    Unmade,
    Ambiguous(Vec<Rc<Offer<H>>>),
    /// Several components for one variable.
    Crowded(Vec<NodeId>),
    Mismatch(Shape),
    /// Only a view is given below this node.
    Restricted(Slot),
}

#[derive(Clone, Copy)]
pub struct Asker {
    pub slot: Slot,
    /// Left wherever the lookup looks.
    pub watch: Option<Watch>,
    /// It would rather wait a moment than load twice.
    pub patient: bool,
}

impl Asker {
    /// Asks what the answer is right now, leaving no trace.
    pub fn passing(slot: Slot) -> Self {
        Asker { slot, watch: None, patient: false }
    }
}

pub type Found<H> = (Finding<H>, Origin);

impl<H: Host> State<H> {
    #[inline]
    pub fn look_for<V>(&mut self, host: &H, asker: Asker, need: &Need<V>) -> Found<H> {
        let (finding, origin) = match need.relation {
            Relation::Provider => self.look_for_value(host, asker, &need.key),
            _ => self.look_for_component(host, asker, need),
        };
        let finding = match finding {
            Finding::Nothing | Finding::Absent(_) if need.optional => Finding::Answer(Answer::Keep),
            Finding::Answer(Answer::Given(given)) if !need.accepts.fits(&given.description.shape) => {
                Finding::Mismatch(given.description.shape.clone())
            }
            Finding::Answer(answer) if self.mirror[asker.slot].overridden && !need.view => {
                self.restriction(host, asker, &need.key, &answer).map_or(Finding::Answer(answer), Finding::Restricted)
            }
            finding => finding,
        };
        (finding, origin)
    }

    #[inline]
    fn look_for_value(&mut self, host: &H, asker: Asker, key: &Key) -> Found<H> {
        let above = self.mirror[asker.slot].above;
        self.look_in_providers(host, asker, key, asker.slot, above)
            .or_else(|| self.look_in_defaults(host, asker, key))
            .unwrap_or((Finding::Nothing, Origin::Nowhere))
    }

    /// Fakes and fallbacks count from `node`, and ordinary offers from the scope `first`.
    #[inline]
    fn look_in_providers(
        &mut self,
        host: &H,
        asker: Asker,
        key: &Key,
        node: Slot,
        first: Option<Slot>,
    ) -> Option<Found<H>> {
        if self.mirror[node].overridden
            && let Some(found) = self.look_in_fakes(host, asker, key, node)
        {
            return Some(found);
        }
        let mut next = first;
        while let Some(provider) = next {
            next = self.mirror[provider].above;
            let offers = self.mirror[provider].scope_mut()?.watch(key, asker.watch, &self.stamps);
            let offers = match offers {
                [] => continue,
                [only] if !only.fallback => Offers::from_buf([Rc::clone(only)]),
                several => {
                    let several = several.to_vec();
                    self.best_unreplaced(host, asker, several, key)
                }
            };
            if let Some(finding) = self.choose(host, asker, provider, offers) {
                return Some((finding, Origin::Ancestor(provider)));
            }
        }
        self.look_in_autoloads(host, asker, key).or_else(|| self.look_in_fallbacks(host, asker, key, node))
    }

    fn look_in_fakes(&mut self, host: &H, asker: Asker, key: &Key, node: Slot) -> Option<Found<H>> {
        let (faker, fakes) = self.mirror.scopes(self.mirror.scope_from(node)).find_map(|faker| {
            let fakes = self.mirror[faker].scope()?.fakes.iter().filter(|fake| fake.keys.contains(key));
            let fakes = best(&fakes.cloned().collect::<Vec<_>>(), key, false);
            (!fakes.is_empty()).then_some((faker, fakes))
        })?;
        Some((self.choose(host, asker, faker, fakes)?, Origin::Fake(faker)))
    }

    pub fn look_in_autoloads(&mut self, host: &H, asker: Asker, key: &Key) -> Option<Found<H>> {
        self.autoload_watchers.watch(key, asker.watch, &self.stamps);
        (0..self.autoloads.len()).find_map(|index| {
            let slot = Some(self.autoloads[index].slot).filter(|slot| *slot != asker.slot)?;
            let offers = self.mirror[slot].scope()?.offers(key).to_vec();
            let offers = self.best_unreplaced(host, asker, offers, key);
            let finding = self.choose(host, asker, slot, offers).or_else(|| {
                let autoload = &self.autoloads[index];
                let is_it = autoload.name == *key || (autoload.class.is_a(key) && !key.is_vague());
                is_it.then(|| Finding::Answer(Answer::Given(Rc::clone(&autoload.given))))
            })?;
            Some((finding, Origin::Autoload(slot)))
        })
    }

    fn look_in_fallbacks(&mut self, host: &H, asker: Asker, key: &Key, node: Slot) -> Option<Found<H>> {
        if asker.watch.is_some() && self.mirror[node].scope().is_some() {
            self.mirror[node].scope_mut()?.watch(key, asker.watch, &self.stamps);
        }
        let autoloads = self.autoloads.iter().map(|autoload| autoload.slot);
        let providers: Vec<Slot> = self.mirror.scopes(self.mirror.scope_from(node)).chain(autoloads).collect();
        providers.into_iter().find_map(|provider| {
            let mut offers = self.mirror[provider].scope()?.offers(key).to_vec();
            // The root of a scene has no ancestor to hold a stand-in, so one that a child lends to it counts.
            offers.retain(|offer| {
                offer.fallback && (provider != asker.slot || matches!(offer.source, Source::Lender(..)))
            });
            let finding = if offers.iter().any(|offer| self.is_read_soon(asker, provider, offer)) {
                Finding::Soon
            } else {
                self.choose(host, asker, provider, best(&offers, key, true))?
            };
            Some((finding, Origin::Fallback(provider)))
        })
    }

    fn look_in_defaults(&mut self, host: &H, asker: Asker, key: &Key) -> Option<Found<H>> {
        let finding = match self.mirror[asker.slot].dependent.as_ref()?.defaults.as_ref()?.get(key)? {
            Default::Lazy(_) => Finding::Unmade,
            Default::Given(given) | Default::Made(Some(given)) => self.if_present(host, asker, Rc::clone(given)),
            Default::Made(None) => return None,
        };
        Some((finding, Origin::Default))
    }

    /// A value that has gone is replaced by any that was provided after it went, even one of a subclass.
    fn best_unreplaced(&mut self, host: &H, asker: Asker, mut offers: Vec<Rc<Offer<H>>>, key: &Key) -> Offers<H> {
        let newest = offers.iter().filter(|offer| !offer.fallback).filter_map(|offer| Some(offer.given()?.since)).max();
        offers.retain(|offer| {
            let Some(given) = offer.given() else { return true };
            let record = given.description.node.and_then(|node| self.mirror.find(node)).map(|slot| &self.mirror[slot]);
            let left_at = record.and_then(|record| record.roles.as_ref()).map_or(0, |roles| roles.left_at);
            let is_absent = matches!(self.if_present(host, asker, Rc::clone(given)), Finding::Absent(_));
            !is_absent || newest <= Some(given.since.max(left_at))
        });
        best(&offers, key, false)
    }

    #[inline]
    fn choose(&mut self, host: &H, asker: Asker, provider: Slot, offers: Offers<H>) -> Option<Finding<H>> {
        Some(match offers.as_slice() {
            [] => return None,
            [offer] => match offer.given() {
                None => Finding::Reserved(Rc::clone(offer)),
                Some(_) if self.is_read_soon(asker, provider, offer) => Finding::Soon,
                Some(given) => self.if_present(host, asker, Rc::clone(given)),
            },
            several => Finding::Ambiguous(several.to_vec()),
        })
    }

    #[inline]
    fn is_read_soon(&self, asker: Asker, provider: Slot, offer: &Offer<H>) -> bool {
        let record = &self.mirror[provider];
        let Some(dependent) = &record.dependent else { return false };
        let is_loading = matches!(dependent.status, Status::Entering | Status::Queued | Status::Injecting)
            || (dependent.status == Status::Loaded && dependent.busy);
        asker.patient
            && is_loading
            && matches!(offer.source, Source::Variable(_))
            && record.scope().is_some_and(|scope| !scope.fresh)
    }

    #[inline]
    fn if_present(&mut self, host: &H, asker: Asker, given: Rc<Given<H>>) -> Finding<H> {
        let is_present = match given.description.node {
            Some(node) => self.mirror.find(node).is_some_and(|slot| {
                let is_in_tree = self.mirror[slot].is_in_tree();
                let roles = self.mirror[slot].roles();
                roles.presence_watchers.add(asker.watch, &self.stamps);
                is_in_tree || roles.left_at < given.since
            }),
            None => !given.description.mortal || host.is_alive(given.value()),
        };
        if is_present { Finding::Answer(Answer::Given(given)) } else { Finding::Absent(given) }
    }

    /// The ancestor below which `answer` is given only as a view.
    fn restriction(&mut self, host: &H, asker: Asker, key: &Key, answer: &Answer<H>) -> Option<Slot> {
        if matches!(answer, Answer::Keep) {
            return None;
        }
        let restrictions: Vec<(Slot, Key)> = (self.mirror.scopes(self.mirror[asker.slot].above))
            .filter_map(|slot| Some((slot, self.mirror[slot].scope()?)))
            .flat_map(|(slot, scope)| scope.restrictions.iter().map(move |key| (slot, key.clone())))
            .collect();
        let asker = Asker { patient: false, ..asker };
        let is_restricted = |(slot, restricted): &(Slot, Key)| {
            if restricted == key {
                return true;
            }
            let found = self.look_in_providers(host, asker, restricted, *slot, Some(*slot));
            let Some((Finding::Answer(Answer::Given(original)), _)) = found else { return false };
            match answer {
                Answer::Given(given) if Rc::ptr_eq(given, &original) => true,
                Answer::Given(given) => given.description.shared && host.same(given.value(), original.value()),
                components => original.description.node.is_some_and(|node| components.nodes().contains(&node)),
            }
        };
        restrictions.into_iter().find(is_restricted).map(|(slot, _)| slot)
    }
}
