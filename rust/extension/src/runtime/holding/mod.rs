//! Keeping a waiting node's process and input callbacks from running, while its flags stay the game's.
//!
//! A flag that was switched off for the whole wait could not show that the game switches it off too. So:
//! - `passes`: process flags are off only for the instant in which the engine lists the nodes to process;
//! - `input`: the node leaves the groups through which input comes, and keeps its flags;
//! - `pausing`: where the engine has listed the node already, it is paused until that list is done with.
//!
//! `gate` is the internal node that gives these their moments.

mod gate;
mod held;
mod input;
mod passes;
mod pausing;

use heirloom_core::NodeId;

pub use gate::install;
pub use held::forget;

use crate::objects::node_by_id;

pub fn hold(id: NodeId, was_running: bool) {
    let Some(mut node) = node_by_id(id).filter(|node| node.is_inside_tree()) else { return };
    let may_be_listed = was_running && (passes::may_have_listed(&node) || input::may_have_listed(&node));
    passes::hold(&node);
    input::hold(&mut node, gate::gate());
    if may_be_listed {
        pausing::pause(&mut node);
    }
}

pub fn release(id: NodeId) {
    forget(id);
    if let Some(mut node) = node_by_id(id) {
        passes::release(&node);
        input::release(&mut node);
        pausing::resume(id);
    }
}

pub fn clear() {
    held::clear();
}
