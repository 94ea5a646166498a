//! The debug check that a const method leaves its object as it was.
//!
//! It compares a fingerprint of each variable before and after the call. Containers count by their contents, and other
//! objects by identity, so the cost is that of the object's own state.

use std::hash::{Hash, Hasher};

use godot::classes::{Os, Script};
use godot::prelude::*;
use rustc_hash::{FxHashSet, FxHasher};

use super::class::ViewClass;
use super::containers::ElementType;
use super::helper;
use crate::classes::entries::{is_variable, name_in};
use crate::engine::container_id;

pub struct Snapshot(Vec<(String, u64)>);

impl Snapshot {
    /// The engine refuses to look into a node from another thread.
    pub fn is_wanted(object: &Gd<Object>) -> bool {
        Os::singleton().is_debug_build() && (godot::sys::is_main_thread() || !object.is_class("Node"))
    }

    pub fn of(object: &Gd<Object>, class: &ViewClass) -> Self {
        let mut variables = object.get_script().map(|script| script_variables(object, &script)).unwrap_or_default();
        variables.extend(class.stored_properties.iter().map(|name| (name.to_string(), object.get(name))));
        Self(variables.into_iter().map(|(name, value)| (name, fingerprint(&value))).collect())
    }

    /// The variables that differ now.
    pub fn changes(self, object: &Gd<Object>, class: &ViewClass) -> Vec<String> {
        if !object.is_instance_valid() {
            return Vec::new();
        }
        let after = Self::of(object, class);
        if after.0 == self.0 {
            return Vec::new();
        }
        // A computed property, such as a clock, differs at every reading, and says nothing about the method.
        let readings = self.0.into_iter().zip(after.0).zip(Self::of(object, class).0);
        readings.filter(|((before, after), again)| before != after && after == again).map(|(_, it)| it.0).collect()
    }
}

/// Runs no GDScript getter: one with a side effect would make a debug build play differently from a release.
fn script_variables(object: &Gd<Object>, script: &Gd<Script>) -> Vec<(String, Variant)> {
    let path = script.get_path().to_string();
    if path.starts_with("res://") && path.ends_with(".gd") {
        let variables = helper::call("variables", &[object.to_variant()]).try_to::<VarDictionary>().unwrap_or_default();
        return variables.iter_shared().map(|(name, value)| (name.to_string(), value)).collect();
    }
    let properties = script.get_script_property_list();
    let names = properties.iter_shared().filter(is_variable).map(|info| name_in(&info));
    names
        .filter(|name| !object.has_method(&format!("@{name}_getter")))
        .map(|it| (it.clone(), object.get(&it)))
        .collect()
}

pub fn fingerprint(value: &Variant) -> u64 {
    let mut hasher = FxHasher::default();
    let mut seen = FxHashSet::default();
    let mut pending = vec![value.clone()];
    while let Some(value) = pending.pop() {
        let kind = value.get_type();
        kind.hash(&mut hasher);
        match kind {
            VariantType::ARRAY | VariantType::DICTIONARY if !seen.insert(container_id(&value)) => {}
            VariantType::ARRAY if ElementType::of(&value, "typed").is_plain() => value.hash_u32().hash(&mut hasher),
            VariantType::ARRAY => pending.extend(value.to::<AnyArray>().iter_shared()),
            VariantType::DICTIONARY => {
                let dictionary = value.to::<AnyDictionary>();
                pending.extend(dictionary.keys_array().iter_shared().chain(dictionary.values_array().iter_shared()));
            }
            VariantType::OBJECT => value.object_id_unchecked().hash(&mut hasher),
            _ => value.hash_u32().hash(&mut hasher),
        }
        pending.len().hash(&mut hasher);
    }
    hasher.finish()
}
