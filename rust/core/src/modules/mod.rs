//! The module graph: who sees which key, what is wrong, and what may run when.
//!
//! A *declaration* is what one module's script says. [`Graph::new`] wires the declarations
//! together, so that every use of a key has a [`Source`], and gathers every [`Fault`] on the way.
//! A [`Schedule`] then hands out providers to build, or modules to enable, as what they wait for is
//! done. Nothing here recurses, and the work grows with the size of the declarations, so a chain of
//! imports can be as long as memory allows.

mod declaration;
mod fault;
mod graph;
mod order;
mod overrides;
mod schedule;
mod visibility;

pub use declaration::{Declaration, Import, ModuleId, Parameter, Provider, ProviderId, Variable};
pub use fault::{Asker, Fault};
pub use graph::{Graph, Source, WiredModule, WiredProvider};
pub use schedule::Schedule;
