//! Heirloom's Godot classes.
//!
//! - `api` is the `Heirloom` class, and `nodes` are the nodes for scenes without code.
//! - `reflect` reads classes, keys and markers from scripts.
//! - `tree` makes Godot a host of the core's resolver, and `runtime` holds that resolver.
//! - `raw` has the few calls that need `unsafe`.

mod api;
mod check;
mod csharp;
mod debugger;
mod editor;
mod lifecycle;
mod modules;
mod nodes;
mod output;
mod raw;
mod reflect;
mod runtime;
mod settings;
mod tree;
mod views;
