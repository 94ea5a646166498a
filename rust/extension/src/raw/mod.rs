//! The only `unsafe` code.

#![allow(unsafe_code)]

use godot::prelude::*;

struct HeirloomExtension;

// SAFETY: the library holds no other `ExtensionLibrary`, and keeps the engine's rules on threads.
#[gdextension(entry_symbol = heirloom_init)]
unsafe impl ExtensionLibrary for HeirloomExtension {}
