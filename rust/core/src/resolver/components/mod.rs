//! Nodes by class: a node's children, or all its descendants. A list is made when it is first asked for, and is then kept up
//! to date.

mod children;
mod descendants;
mod members;

pub use children::Components;
pub use descendants::{Descendants, walk_below};
pub use members::Shuffle;
