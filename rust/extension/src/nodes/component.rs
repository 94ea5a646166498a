use godot::prelude::*;

use crate::editor::warnings;

/// A base for components that use each other with no markers.
///
/// In a script that extends this, a variable whose class also extends it is filled with the sibling of that class, as if
/// marked `Heirloom.SIBLING`, unless it is exported or its name starts with `_`. Then the script's `_loaded()` is called.
///
/// Any node can be a component. One that needs another base class, such as `Area2D`, uses markers.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct HeirloomComponent {
    base: Base<Node>,
}

#[godot_api]
impl INode for HeirloomComponent {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::of(&self.base())
    }
}
