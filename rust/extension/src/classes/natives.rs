//! The engine's own classes.

use std::cell::RefCell;

use godot::classes::ClassDb;
use godot::prelude::*;
use heirloom_core::{Class, Key};
use rustc_hash::FxHashMap;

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
