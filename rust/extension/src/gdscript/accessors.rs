//! Which variables have a getter or a setter.
//!
//! One that is written in place shows as a method. One that is given by name shows only in the script's text, which an inner
//! class and an exported script don't have. There its name must tell.

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::gdscript::{Accessor, named_accessors};

use crate::classes::methods_of;

#[derive(Default)]
pub struct Accessors {
    /// Each with how many arguments it needs.
    methods: Vec<(String, usize)>,
    named: Vec<(String, Accessor)>,
    lacks_text: bool,
}

impl Accessors {
    pub fn of(script: &Gd<Script>) -> Self {
        let methods = methods_of(script).into_iter().map(|method| (method.name.clone(), method.least_arguments()));
        let mut accessors = Accessors { methods: methods.collect(), ..Accessors::default() };
        for script in std::iter::successors(Some(script.clone()), |script| script.get_base_script()) {
            let text = script.get_source_code().to_string();
            accessors.lacks_text |= text.is_empty();
            accessors.named.extend(named_accessors(&text).into_iter().map(|(name, kind)| (name.to_owned(), kind)));
        }
        accessors
    }

    /// A plain variable often has a `get_` method too, and must not be mistaken, since it would not be watched.
    pub fn has_getter(&self, variable: &str) -> bool {
        let usual = format!("_get_{}", variable.trim_start_matches('_'));
        self.has(variable, Accessor::Getter, |method, arguments| arguments == 0 && method == usual)
    }

    pub fn has_setter(&self, variable: &str) -> bool {
        let is_likely = |method: &str| method.contains("set") && method.contains(variable.trim_start_matches('_'));
        self.has(variable, Accessor::Setter, |method, arguments| arguments == 1 && is_likely(method))
    }

    fn has(&self, variable: &str, kind: Accessor, is_likely: impl Fn(&str, usize) -> bool) -> bool {
        let in_place = format!("@{variable}_{}", if kind == Accessor::Getter { "getter" } else { "setter" });
        let is_guess =
            |method: &str, arguments| self.lacks_text && !method.starts_with('@') && is_likely(method, arguments);
        self.methods.iter().any(|(method, arguments)| *method == in_place || is_guess(method, *arguments))
            || self.named.iter().any(|(name, other)| name == variable && *other == kind)
    }
}
