//! Checking the scene that is open in the editor.

use godot::prelude::*;

use super::Analysis;

/// Keeps what outlasts one analysis. Drop it before the editor closes.
#[derive(Default)]
pub struct LiveCheck {}

impl LiveCheck {
    /// Analyses a scene from its nodes as they are now, with the project's autoloads. It runs no user code.
    pub fn analyse(&mut self, _root: &Gd<Node>) -> Analysis {
        Analysis::default()
    }

    /// Takes what `check.gd -- --json=FILE` wrote. A module's static variables are null in the editor, so only from then
    /// on do analyses know its faults and tree exports. False if the text is no such report.
    pub fn learn_modules(&mut self, _json: &str) -> bool {
        false
    }
}
