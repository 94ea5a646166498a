//! The only `unsafe` code, each piece behind a safe function.
//!
//! Crossings into the engine are what a node's entry costs, and the `godot` crate's checked wrappers make several for
//! each call. So the path that every node takes uses the engine's C interface directly.

#![allow(unsafe_code)]

mod entry;
mod freeing;
mod handles;
mod object;
mod tree_signals;
mod trimmed_engines;

pub use entry::Any;
pub use freeing::watch_free;
pub use handles::{SharedVariant, container_id};
pub use object::{RawObject, get_property, set_property};
pub use tree_signals::{TreeSignal, tree_callable};
