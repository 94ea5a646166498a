//! Between the engine's objects and the resolver's ids.

use godot::classes::Engine;
use godot::prelude::*;
use heirloom_core::NodeId;

pub use crate::engine::{id_of, node_id};

/// Of the object that a value holds, also if that has been freed.
#[inline]
pub fn id_in(value: &Variant) -> Option<NodeId> {
    value.object_id_unchecked().map(node_id)
}

pub fn by_id<T: GodotClass>(id: NodeId) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id.0 as i64)?).ok()
}

pub fn node_by_id(id: NodeId) -> Option<Gd<Node>> {
    by_id(id)
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}
