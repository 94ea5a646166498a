//! What only a script's text tells about its variables: where each is, and how its type is written.

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::csharp_properties;
use heirloom_core::gdscript::variables::member_variables;
use rustc_hash::FxHashMap;

use crate::output::Place;

pub struct Declaration {
    pub place: Place,
    pub declared: String,
}

/// By name, those of the bases too. An inner class, and an exported script, have no text.
pub fn declarations(script: &Gd<Script>) -> FxHashMap<String, Declaration> {
    let mut found = FxHashMap::default();
    for script in std::iter::successors(Some(script.clone()), |script| script.get_base_script()) {
        let (file, text) = (script.get_path().to_string(), script.get_source_code().to_string());
        let mut note = |name: &str, line: usize, declared: String| {
            let place = Place { file: file.clone(), line: line as u32 + 1 };
            found.entry(name.to_owned()).or_insert(Declaration { place, declared });
        };
        if script.is_class("GDScript") {
            let variables = member_variables(&text).into_iter().filter(|it| !it.is_in_inner_class);
            variables.for_each(|it| note(it.name, it.line, it.declared.concat()));
        } else {
            csharp_properties(&text).for_each(|(name, line)| note(name, line, String::new()));
        }
    }
    found
}
