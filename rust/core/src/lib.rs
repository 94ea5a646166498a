//! Heirloom's rules, with no engine.

#![forbid(unsafe_code)]

mod key;
pub mod modules;

pub use key::Key;
