//! The class of an object, of a script, or of a name.

use std::cell::RefCell;

use godot::classes::{ClassDb, ProjectSettings, Script};
use godot::prelude::*;
use heirloom_core::{Class, Key, NodeId};
use rustc_hash::FxHashMap;

use super::scripts;
use crate::raw::RawObject;
use crate::tree::id_of;

thread_local! {
    static NATIVES: RefCell<FxHashMap<Vec<char>, Class>> = RefCell::default();
}

pub fn native_class(name: &GString) -> Class {
    if let Some(known) = NATIVES.with_borrow(|natives| natives.get(name.chars()).cloned()) {
        return known;
    }
    let classes = ClassDb::singleton();
    let parent = |class: &StringName| classes.class_exists(class).then(|| classes.get_parent_class(class));
    let chain = std::iter::successors(Some(StringName::from(name)), parent).filter(|class| !class.is_empty());
    let class = Class::new(Vec::new(), chain.map(|class| Key::new(&class.to_string())));
    NATIVES.with_borrow_mut(|natives| natives.insert(name.chars().to_vec(), class.clone()));
    class
}

/// A freed object is only an `Object`.
pub fn class_by_id(object: NodeId) -> Class {
    let (native, script) =
        RawObject::with(object, |object| (object.native_class(), object.script_id())).unwrap_or_default();
    let native = native_class(&native);
    script.and_then(scripts::info).map_or_else(|| native.clone(), |script| script.class_on(&native))
}

pub fn class_of(object: &Gd<Object>) -> Class {
    class_by_id(id_of(object))
}

pub fn class_of_script(script: &Gd<Script>) -> Class {
    scripts::info(id_of(script)).map_or_else(|| native_class(&GString::new()), |script| script.class.clone())
}

/// A native class or a `class_name`, without loading any script.
pub fn class_named(name: &Key) -> Option<Class> {
    let (mut scripts, mut name) = (Vec::new(), name.name().to_owned());
    while !ClassDb::singleton().class_exists(&name) {
        let key = Key::new(&name);
        name = global_class(&name).filter(|_| !scripts.contains(&key))?.get("base")?.to_string();
        scripts.push(key);
    }
    Some(Class::new(scripts, native_class(&GString::from(&name)).lineage().iter().cloned()))
}

/// The file of the script with this `class_name`.
pub fn global_class_path(name: &str) -> Option<GString> {
    global_class(name)?.get("path")?.try_to().ok()
}

fn global_class(name: &str) -> Option<VarDictionary> {
    thread_local! {
        /// Where each name stood in the engine's list. The list changes in the editor, so each place is checked.
        static PLACES: RefCell<FxHashMap<String, usize>> = RefCell::default();
    }
    let classes = ProjectSettings::singleton().get_global_class_list();
    let name_of = |class: &VarDictionary| class.get_or_nil("class").to_string();
    let remembered =
        || classes.get(PLACES.with_borrow(|places| places.get(name).copied())?).filter(|class| name_of(class) == name);
    remembered().or_else(|| {
        // In a game the list only grows, so a name that is no class costs no new index.
        if crate::runtime::is_game() && PLACES.with_borrow(|places| places.len()) == classes.len() {
            return None;
        }
        PLACES.set(classes.iter_shared().enumerate().map(|(place, class)| (name_of(&class), place)).collect());
        remembered()
    })
}
