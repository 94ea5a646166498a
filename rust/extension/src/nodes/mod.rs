//! The nodes for scenes without code.

mod calling_out;
mod containers;
mod dependent;
mod gifts;
mod named_values;
mod provider;
mod scope;

pub use calling_out::CallsOut;
pub use dependent::{HeirloomDependent, add_dependencies};
pub use gifts::listed_gifts;
pub use provider::HeirloomProvider;
pub use scope::Scope;
