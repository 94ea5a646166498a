//! What the editor shows.
//!
//! `plugin` starts the controls, which are scripts in `addons/heirloom/editor`. They know no rule of wiring: they draw what
//! `scene_check` hands them from the static check. `fix` is the button that adds components, and `warnings` passes the same
//! findings to our nodes. `paths` finds files, for these and the other tools that read a project.

mod fix;
pub mod paths;
mod plugin;
mod scene_check;
pub mod warnings;
