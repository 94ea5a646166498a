//! Godot as the resolver's host.

pub mod attachments;
mod autoloads;
mod callbacks;
pub mod hook;
mod host;
mod ids;
mod processing;
mod variable;

pub use callbacks::{Callbacks, Listener, has_plain_signal};
pub use host::GodotHost;
pub use ids::{id_of, node_by_id, path_of};
pub use variable::{Accessor, Handle, Variable};

pub fn shut_down() {
    attachments::clear();
}
