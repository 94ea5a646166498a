//! Calling `HeirloomBridge.cs`. Its methods are static, so no handle of ours keeps an assembly from being reloaded.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::classes::{FileAccess, Script};
use godot::prelude::*;
use heirloom_core::{Key, NodeId};

use crate::paths::in_addon;

pub const SCRIPT_CLASS: &str = "CSharpScript";

thread_local! {
    static BRIDGE: ManuallyDrop<RefCell<Option<Gd<Script>>>> = ManuallyDrop::default();
}

pub fn is_csharp(script: &Gd<Script>) -> bool {
    script.is_class(SCRIPT_CLASS)
}

/// A C# script learns its base from its class, so it has none until that is compiled.
pub fn is_built(script: &Gd<Script>) -> bool {
    !script.get_instance_base_type().is_empty()
}

/// Where the bridge's script is, unless the C# sources have been deleted.
pub fn path() -> Option<GString> {
    Some(in_addon("csharp/Interop/HeirloomBridge.cs")).filter(|path| FileAccess::file_exists(path))
}

fn script() -> Option<Gd<Script>> {
    BRIDGE.with(|bridge| bridge.borrow().clone()).or_else(|| {
        let script = try_load::<Script>(&path()?).ok()?;
        BRIDGE.with(|bridge| bridge.replace(Some(script.clone())));
        Some(script)
    })
}

/// Null if the project is built without Heirloom's sources, and so uses nothing of it from C#.
pub fn call(method: &str, arguments: &[Variant]) -> Variant {
    script().filter(is_built).and_then(|mut script| script.try_call(method, arguments).ok()).unwrap_or_default()
}

/// Objects cross as ids, which either side can tell from freed ones. Zero is none.
pub fn number(node: NodeId) -> i64 {
    node.0 as i64
}

pub fn node(number: i64) -> NodeId {
    NodeId(number as u64)
}

pub fn shut_down() {
    drop(BRIDGE.with(|bridge| bridge.take()));
}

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

/// Whether this is a C# script whose markers can't be read, because the project is not built with it.
pub fn is_unreadable(script: &Gd<Script>) -> bool {
    is_csharp(script) && lineage(script).is_none()
}

pub fn ask_about(script: &Gd<Script>, method: &str) -> Option<VarDictionary> {
    (is_csharp(script) && is_built(script)).then(|| call(method, &[script.to_variant()]))?.try_to().ok()
}

pub fn texts(list: &Variant) -> Vec<String> {
    list.try_to::<PackedStringArray>().unwrap_or_default().as_slice().iter().map(GString::to_string).collect()
}

pub fn keys(names: &Variant) -> Vec<Key> {
    texts(names).iter().map(|name| Key::new(name)).collect()
}
