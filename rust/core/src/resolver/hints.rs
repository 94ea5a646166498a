//! Looking around the tree for the likely reason that something is missing.

use super::defaults::Default;
use super::diagnosis::list;
use super::mirror::Slot;
use super::scope::Offer;
use super::state::State;
use crate::{Host, Key, Need, Relation, Shape, closest};

/// A search for a hint stops after this many nodes or keys, so that many errors in a big tree stay cheap.
const MAX_SEARCHED: usize = 500;

impl<H: Host> State<H> {
    pub fn why_unanswered<V>(&self, host: &H, slot: Slot, need: &Need<V>) -> String {
        let key = &need.key;
        let hint = self
            .provided_by_itself(slot, key)
            .or_else(|| self.default_was_null(slot, key))
            .or_else(|| self.provided_under_another_key(host, slot, key))
            .or_else(|| self.base_is_provided(host, slot, key))
            .or_else(|| self.provided_elsewhere(host, slot, key))
            .or_else(|| self.similar_key(slot, key))
            .or_else(|| self.ancestor_of_that_class(host, slot, key))
            .unwrap_or_else(|| {
                format!(
                    "Mark a variable of an ancestor with `Heirloom.PROVIDE`, or mark `{}` `optional`. To run this scene \
                     alone, give it a `fallback` provider.",
                    need.name
                )
            });
        format!("no ancestor or autoload provides it. {hint}")
    }

    /// The offers of the ancestors and autoloads, the nearest first.
    fn offers_in_reach(&self, slot: Slot) -> impl Iterator<Item = (Slot, &Offer<H>)> {
        let autoloads = self.autoloads.iter().map(|autoload| autoload.slot);
        (self.mirror.scopes(self.mirror[slot].above).chain(autoloads).take(MAX_SEARCHED))
            .filter_map(|provider| Some((provider, self.mirror[provider].scope()?)))
            .flat_map(|(provider, scope)| scope.all_offers().map(move |offer| (provider, &**offer)))
            .take(MAX_SEARCHED)
    }

    fn provided_by_itself(&self, slot: Slot, key: &Key) -> Option<String> {
        self.mirror[slot].scope()?.offers(key).first()?;
        Some(format!(
            "The node provides `{key}` itself, but only to those below it. Use its own value, or provide one above."
        ))
    }

    fn default_was_null(&self, slot: Slot, key: &Key) -> Option<String> {
        let default = self.mirror[slot].dependent.as_ref()?.defaults.as_ref()?.get(key)?;
        matches!(default, Default::Made(None))
            .then(|| "Its default was called, and gave null. Return a value there.".into())
    }

    fn provided_under_another_key(&self, host: &H, slot: Slot, key: &Key) -> Option<String> {
        let is_of_class = |offer: &Offer<H>| {
            let shape = offer.given().map(|given| &given.description.shape);
            !offer.keys.contains(key) && matches!(shape, Some(Shape::Object(class)) if class.is_a(key))
        };
        let (provider, offer) = self.offers_in_reach(slot).find(|(_, offer)| is_of_class(offer))?;
        let (path, other) = (host.path(self.mirror[provider].id), offer.key());
        Some(format!(
            "{path} provides a `{key}`, but under the key `{other}`. Ask with `key={other}`, or provide it as `{key}`."
        ))
    }

    fn base_is_provided(&self, host: &H, slot: Slot, key: &Key) -> Option<String> {
        let wanted = host.class_named(key)?;
        let (provider, offer) = self.offers_in_reach(slot).find(|(_, offer)| wanted.is_a(offer.key()))?;
        let (path, base) = (host.path(self.mirror[provider].id), offer.key());
        Some(format!("{path} provides only its base class, `{base}`. Ask for that, or provide a `{key}`."))
    }

    fn provided_elsewhere(&self, host: &H, slot: Slot, key: &Key) -> Option<String> {
        let provides =
            |provider: &Slot| self.mirror[*provider].scope().is_some_and(|scope| !scope.offers(key).is_empty());
        let mut providers: Vec<Slot> = self.providers.iter().take(MAX_SEARCHED).copied().filter(provides).collect();
        providers.sort_by_key(|provider| (!self.mirror[*provider].is_in_tree(), *provider));
        let first = *providers.first()?;
        let path = host.path(self.mirror[first].id);
        Some(if self.mirror.ancestors(slot).any(|ancestor| ancestor == first) {
            format!(
                "{path} has it only as a `fallback` with no value yet. Set that, then call `Heirloom.provided` there."
            )
        } else {
            let others = if providers.len() > 1 { ", nor are its other providers" } else { "" };
            format!(
                "`{key}` is provided by {path}, which is not an ancestor{others}. Provide it from a common ancestor, or \
                 move this node below the provider."
            )
        })
    }

    fn similar_key(&self, slot: Slot, key: &Key) -> Option<String> {
        let offered = self.offers_in_reach(slot).flat_map(|(_, offer)| &offer.keys);
        let autoloads = self.autoloads.iter().flat_map(|autoload| [&autoload.name, autoload.class.key()]);
        let near = closest(key.name(), offered.chain(autoloads).map(Key::name))?;
        Some(format!("There is a similar key: did you mean `{near}`?"))
    }

    fn ancestor_of_that_class(&self, host: &H, slot: Slot, key: &Key) -> Option<String> {
        let mut ancestors = self.mirror.ancestors(slot).take(MAX_SEARCHED).map(|ancestor| self.mirror[ancestor].id);
        let path = host.path(ancestors.find(|ancestor| host.class(*ancestor).is_a(key))?);
        Some(format!("{path} is a `{key}`, but doesn't provide itself. Use `Heirloom.ANCESTOR` to get it."))
    }

    pub fn why_no_component<V>(&self, host: &H, slot: Slot, need: &Need<V>) -> String {
        let (key, parent) = (&need.key, self.mirror[slot].parent);
        let path = |slot: Slot| host.path(self.mirror[slot].id);
        let searched = if need.relation == Relation::Child { Some(slot) } else { parent };
        let (lack, remedy) = match searched {
            Some(_) if need.relation == Relation::Ancestor => ("it has none".into(), "Move the node below one".into()),
            Some(searched) => (format!("{} has no such child", path(searched)), format!("Add a `{key}` there")),
            None => ("it has no parent".into(), "Add the node to an entity first".to_owned()),
        };
        let is_match = |other: &Slot| *other != slot && host.class(self.mirror[*other].id).is_a(key);
        let nearby = |relation| -> Vec<Slot> {
            let limited = |slots: &mut dyn Iterator<Item = Slot>| slots.take(MAX_SEARCHED).filter(is_match).collect();
            match relation {
                Relation::Child => limited(&mut self.mirror.children(slot)),
                Relation::Sibling => limited(&mut parent.iter().flat_map(|parent| self.mirror.children(*parent))),
                _ => limited(&mut self.mirror.ancestors(slot)),
            }
        };
        for relation in [Relation::Sibling, Relation::Child, Relation::Ancestor] {
            if let Some(found) = nearby(relation).first() {
                let marker = crate::Marker::Need(relation).name();
                return format!(
                    "{lack}. Its {} {} is one: use `Heirloom.{marker}` to get that.",
                    relation.noun(),
                    path(*found)
                );
            }
        }
        let children = searched.into_iter().flat_map(|searched| self.mirror.children(searched)).take(MAX_SEARCHED);
        let deeper: Vec<Slot> =
            children.flat_map(|child| self.mirror.children(child)).take(MAX_SEARCHED).filter(is_match).collect();
        if need.relation != Relation::Ancestor && !deeper.is_empty() {
            let found = list(deeper.into_iter().map(path));
            return format!("{lack}. Only direct children count, and {found} lies deeper. Move it up.");
        }
        format!("{lack}. {remedy}, or mark `{}` `optional`.", need.name)
    }
}
