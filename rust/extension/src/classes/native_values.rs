//! Naming a native class that a script passes as a value, as in `Heirloom.find(self, Camera2D)`.
//!
//! Such a value is a `GDScriptNativeClass`, which doesn't tell its name, and making an instance to ask would have side
//! effects, or fail for an abstract class. But each class has one such object. So the first time that one is needed, a
//! script that lists every class is compiled, and the objects are matched up with the names.

use godot::classes::ClassDb;
use godot::classes::class_db::ApiType;
use godot::prelude::*;
use heirloom_core::{Key, NodeId};
use once_cell::sync::{Lazy, OnceCell};
use rustc_hash::FxHashMap;

use super::compiling::compile;

/// GDScript knows every class that exists when it starts. Of later ones it knows the extensions', but not the internal
/// classes that the engine registers on first use, and one of those would keep the whole list from compiling.
static KNOWN_AT_START: OnceCell<Vec<String>> = OnceCell::new();
static NAMES: Lazy<FxHashMap<NodeId, Key>> = Lazy::new(list_classes);

pub fn note_native_classes() {
    KNOWN_AT_START
        .get_or_init(|| ClassDb::singleton().get_class_list().as_slice().iter().map(GString::to_string).collect());
}

/// For a `GDScriptNativeClass`.
pub fn native_class_name(value: NodeId) -> Option<Key> {
    NAMES.get(&value).cloned()
}

/// The same, but at no cost while no native class has been named.
pub fn known_native_class(value: NodeId) -> Option<Key> {
    Lazy::get(&NAMES)?.get(&value).cloned()
}

fn list_classes() -> FxHashMap<NodeId, Key> {
    let classes = ClassDb::singleton();
    let all = classes.get_class_list();
    let extensions =
        all.as_slice().iter().filter(|name| classes.class_get_api_type(&StringName::from(*name)) == ApiType::EXTENSION);
    let mut names: Vec<String> = extensions.map(GString::to_string).collect();
    names.extend(KNOWN_AT_START.get().into_iter().flatten().cloned());
    names.retain(|name| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_'));

    let Some(mut script) = compile(&format!("static func all() -> Array:\n\treturn [{}]\n", names.join(", "))) else {
        return FxHashMap::default();
    };
    let values = script.call("all", &[]).try_to::<VarArray>().unwrap_or_default();
    // A singleton's name stands for the instance, not the class.
    let is_class = |value: &Gd<Object>| value.get_class() == "GDScriptNativeClass";
    let entry = |(value, name): (Variant, &String)| {
        Some((crate::objects::id_of(&value.try_to().ok().filter(is_class)?), Key::new(name)))
    };
    values.iter_shared().zip(&names).filter_map(entry).collect()
}
