//! What the static check reads from a script's text, because reflection doesn't show it.
//!
//! A marker hides a container's element type, and nothing but the text tells what a script calls. [`Code`] holds both.
//! Names stay as they are written; the engine resolves them.

mod calls;
mod code;
mod csharp;

pub use calls::{Act, Call, Subject, Target};
pub use code::{Code, Initial, Member};
