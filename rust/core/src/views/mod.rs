//! The GDScript behind read-only views, as text: the typed views that users store, and the layer compiled at run time.
//!
//! The generator reads scripts as text rather than by reflection. A script that names a missing or stale view doesn't
//! compile, and that is just when its view is needed; doc comments are only in the text, too. [`crate::gdscript`]
//! reads a script, [`project`] resolves names between scripts, [`types`] works out what a member holds,
//! [`members`] what a view shows, [`plan`] which files should exist, and [`render`] what they say.

mod layer;
mod members;
mod names;
mod plan;
mod project;
mod render;
mod types;

pub use layer::Layer;
pub use names::{
    BASE_CLASS, CONST_METHODS, FORMAT, FORMAT_CONSTANT, ITERATING, OMITTED, SUFFIX, TARGET_VARIABLE, is_hidden,
};
pub use plan::{Action, Change, Plan, Problem, plan};
pub use project::{Engine, SourceFile};
