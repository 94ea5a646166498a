//! C# scripts on the same resolver.

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::Key;

use crate::reflect::Plan;

/// What a C# script's class is, as keys.
pub struct Lineage {
    /// From the class to its last base that is a script.
    pub classes: Vec<Key>,
    pub interfaces: Vec<Key>,
}

/// `None` for a script in another language.
pub fn lineage(_script: &Gd<Script>) -> Option<Lineage> {
    None
}

/// The plan of a C# script; `None` for a script in another language.
pub fn plan(_script: &Gd<Script>) -> Option<Plan> {
    None
}

pub fn shut_down() {}
