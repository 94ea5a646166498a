//! Reading a provider's four lists.

use godot::prelude::*;
use heirloom_core::{Gift, Key};

use crate::reflect::{gift_of, is_alive, key_of};

/// Each entry, or what is wrong with it. The lists are read as Variants, since a node may have been freed.
pub fn listed_gifts(
    property: impl Fn(&str) -> Variant,
    keys_of_freed: impl Fn(InstanceId) -> Option<Vec<Key>>,
) -> Vec<Result<Gift<Variant>, String>> {
    let gift = |list: &str, place: &dyn std::fmt::Display, value: &Variant, key: &Variant| match gift_of(value, key) {
        Err(_) if value.is_nil() => Err(format!("entry {place} of `{list}` is empty. Fill it in, or remove it.")),
        Err(reason) => match value.object_id_unchecked().filter(|_| !is_alive(value)).and_then(&keys_of_freed) {
            Some(keys) => Ok(Gift { keys: key_of(key).map_or(keys, |key| vec![key]), value: value.clone() }),
            None => Err(format!("in entry {place} of `{list}`, {reason}")),
        },
        gift => gift,
    };
    let mut gifts = Vec::new();
    for list in ["resources", "nodes"] {
        let Ok(values) = property(list).try_to::<AnyArray>() else { continue };
        gifts
            .extend(values.iter_shared().enumerate().map(|(place, value)| gift(list, &place, &value, &Variant::nil())));
    }
    for list in ["values", "named_nodes"] {
        let Ok(values) = property(list).try_to::<AnyDictionary>() else { continue };
        gifts.extend(values.iter_shared().map(|(name, value)| gift(list, &format!("`{name}`"), &value, &name)));
    }
    gifts
}
