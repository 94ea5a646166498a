//! Heirloom's Godot classes.

mod api;
mod modules;
mod views;

use godot::prelude::*;

struct HeirloomExtension;

// SAFETY: the library holds no other `ExtensionLibrary`, and keeps the engine's rules on threads.
#[allow(unsafe_code)]
#[gdextension(entry_symbol = heirloom_init)]
unsafe impl ExtensionLibrary for HeirloomExtension {}
