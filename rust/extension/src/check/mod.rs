//! Finding wiring faults without running the game.
//!
//! A *model* (`model`) is a scene as data. It is read from a saved scene (`scenes`) or from the editor's nodes (`live`), with
//! what `scripts` knows of each script. A *stage* (`stage`) puts it below a window, after the `autoloads`. `entering` works out
//! what each node would ask for and lend, and `play` has the game's own resolver follow that, through a `host` whose values
//! are only types. `judge` sorts what the resolver can't answer: it is unverified if code may supply it (`leads`), a
//! requirement if it could come from outside the scene, and else a fault.
//!
//! `project` does this for all the `files`, and `command` prints the `report` or writes the graph (`dot`).

mod analysis;
mod autoloads;
mod command;
mod csharp_stand_in;
mod dot;
mod entering;
mod files;
mod graphs;
mod host;
mod judge;
mod leads;
mod live;
mod loading;
mod model;
mod names;
mod options;
mod play;
mod project;
mod report;
mod scenes;
mod scripts;
mod stage;

pub use analysis::{Analysis, Binding, Finding, FindingKind, MissingComponent, Wire};
pub use live::LiveCheck;
