//! The [`Resolver`]: it takes the scripts' calls and the engine's events, and runs the steps that follow.
//!
//! `state` is all that it remembers, and `placement` puts nodes in and out of that. The rest are its methods: `events` from the
//! engine, `providing`, `giving`, `inheriting` and `asking` from scripts, and `frames`; these end in `settling`, whose steps are in
//! `loading`, `early`, `publishing` and `reporting`. Nothing else calls an action of the [`Host`](crate::Host), or logs.

mod asking;
mod early;
mod events;
mod frames;
mod giving;
mod inheriting;
mod loading;
mod members;
mod placement;
mod providing;
mod publishing;
mod reporting;
mod resolver;
mod settling;
mod state;

pub use asking::DefaultValue;
pub use resolver::Resolver;
