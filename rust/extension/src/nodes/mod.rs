//! The nodes for scenes without code.

mod containers;
mod dependent;
mod provider;
mod scope;

pub use dependent::{HeirloomDependent, add_dependencies};
pub use provider::HeirloomProvider;
pub use scope::Scope;
