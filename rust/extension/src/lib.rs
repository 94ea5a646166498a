//! Heirloom's Godot classes.

mod api;
mod modules;
mod raw;
mod views;
