//! The `Heirloom` class: markers and calls.

use godot::prelude::*;

/// Dependency injection for the scene tree.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct Heirloom;

#[godot_api]
impl Heirloom {
    /// Marks a variable whose value the node's descendants can inject.
    #[constant]
    const PROVIDE: i32 = 4801;
    /// Marks a variable that an ancestor or an autoload fills.
    #[constant]
    const INJECT: i32 = 4802;
}
