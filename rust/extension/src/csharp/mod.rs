//! C# scripts on the same resolver.
//!
//! Native code sees no attributes, interfaces or managed values, so `addons/heirloom/csharp` reads them and this module
//! asks it. Neither side decides who answers or when: a C# class becomes a plan like any other.
//!
//! - `bridge` calls C#, and `calls` is what C# calls.
//! - `plans` turns a class's description into a plan, whose `members` reach its properties and callbacks.
//! - `export` puts the bridge's script into exported games.

mod bridge;
mod calls;
mod export;
mod members;
mod plans;

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::Key;

pub use bridge::{SCRIPT_CLASS, shut_down};

use crate::reflect::Plan;

/// What a C# script's class is, as keys.
pub struct Lineage {
    /// From the class to its last base that is a script.
    pub classes: Vec<Key>,
    pub interfaces: Vec<Key>,
}

/// `None` for a script in another language.
pub fn lineage(script: &Gd<Script>) -> Option<Lineage> {
    let lineage = ask_about(script, "Lineage")?;
    Some(Lineage { classes: keys(&lineage.get("classes")?), interfaces: keys(&lineage.get("interfaces")?) })
}

/// The plan of a C# script; `None` for a script in another language.
pub fn plan(script: &Gd<Script>) -> Option<Plan> {
    ask_about(script, "Describe").map(|description| plans::plan_of(&description))
}

/// Whether this is a C# script whose markers can't be read, because the project is not built with it.
pub fn is_unreadable(script: &Gd<Script>) -> bool {
    bridge::is_csharp(script) && lineage(script).is_none()
}

fn ask_about(script: &Gd<Script>, method: &str) -> Option<VarDictionary> {
    (bridge::is_csharp(script) && bridge::is_built(script))
        .then(|| bridge::call(method, &[script.to_variant()]))?
        .try_to()
        .ok()
}

fn texts(list: &Variant) -> Vec<String> {
    list.try_to::<PackedStringArray>().unwrap_or_default().as_slice().iter().map(GString::to_string).collect()
}

fn keys(names: &Variant) -> Vec<Key> {
    texts(names).iter().map(|name| Key::new(name)).collect()
}
