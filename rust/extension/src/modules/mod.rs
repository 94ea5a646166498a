//! Modules and their host.

use godot::prelude::*;

pub fn on_frame() {}

pub fn shut_down() {}

pub fn explain(_node: &Gd<Node>) -> Option<String> {
    None
}
