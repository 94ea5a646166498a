//! Naming a native class that a script passes as a value, as in `Heirloom.find(self, Camera2D)`.
//!
//! Such a value is a `GDScriptNativeClass`, which doesn't tell its name, and making an instance to ask would have side
//! effects, or fail for an abstract class. Nor can a script list every class to match them up: from Godot 4.7 on, it can't name
//! the unexposed ones, and nothing tells which those are.

use std::cell::RefCell;

use godot::prelude::*;
use heirloom_core::{Key, NodeId};
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

use super::compiling::compile;
use crate::engine::NameField;
use crate::objects::id_in;

static NAME_FIELD: Lazy<Option<NameField>> = Lazy::new(|| {
    let samples = compile("static func samples() -> Array:\n\treturn [Node, Resource]\n")?.call("samples", &[]);
    let samples = samples.try_to::<VarArray>().ok()?;
    let sample = |index, name: &str| Some((id_in(&samples.get(index)?)?, StringName::from(name)));
    NameField::find([sample(0, "Node")?, sample(1, "Resource")?])
});

thread_local! {
    static NAMES: RefCell<FxHashMap<NodeId, Key>> = RefCell::default();
}

/// For a `GDScriptNativeClass`.
pub fn native_class_name(value: NodeId) -> Option<Key> {
    let name = Key::new(&NAME_FIELD.as_ref()?.read(value)?.to_string());
    NAMES.with_borrow_mut(|names| names.insert(value, name.clone()));
    Some(name)
}

/// The same, for one that has been named before, without asking the engine.
pub fn known_native_class(value: NodeId) -> Option<Key> {
    NAMES.with_borrow(|names| names.get(&value).cloned())
}
