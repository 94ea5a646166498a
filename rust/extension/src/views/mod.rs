//! Read-only views.

use godot::prelude::*;

pub fn view_of(_value: &Variant) -> Variant {
    Variant::nil()
}

pub fn viewed_class(_class_name: &str) -> Option<String> {
    None
}

pub fn shut_down() {}
