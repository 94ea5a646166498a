//! Heirloom's rules, with no engine.
//!
//! A script's markers become a [`Plan`]. The [`Resolver`] follows a tree of nodes through a [`Host`], and decides who
//! answers each [`Need`] and when each node loads. The running game, the static check and the tests are three hosts.

#![forbid(unsafe_code)]

pub mod check;
mod class;
mod host;
mod kept;
mod key;
mod marker;
pub mod modules;
mod plan;
mod problem;
mod resolver;
mod shape;
pub mod views;

pub use class::Class;
pub use host::{Assignment, Autoload, Description, Host, NodeId, StackDepth};
pub use key::Key;
pub use marker::{Declared, Marked, MarkedVariable, Marker};
pub use plan::{Need, Plan, Relation, Supply};
pub use problem::{Problem, ProblemKind, closest};
pub use resolver::{DefaultValue, Gift, Given, NeedReport, NeedState, NodeReport, OfferReport, Resolver, Status};
pub use shape::{Accepts, Shape};
