//! Finding wiring faults without running the game.

#![allow(dead_code, unused_imports, reason = "for the editor")]

mod analysis;
mod live;

pub use analysis::{Analysis, Finding, FindingKind, MissingComponent, Offer, Wire};
pub use live::LiveCheck;
