use godot::prelude::*;

/// A base for components that use each other with no markers.
///
/// In a script that extends this, a variable whose class also extends it is filled with the sibling of that class, as if
/// marked `Heirloom.SIBLING`, unless it is exported or its name starts with `_`. Then the script's `_loaded()` is called.
///
/// Any node can be a component. One that needs another base class, such as `Area2D`, uses markers.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct HeirloomComponent;
