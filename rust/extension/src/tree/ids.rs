//! Between the engine's nodes and the resolver's ids.

use godot::prelude::*;
use heirloom_core::NodeId;

pub fn id_of<T: GodotClass>(object: &Gd<T>) -> NodeId {
    NodeId(object.instance_id_unchecked().to_i64() as u64)
}

pub fn node_by_id(id: NodeId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id.0 as i64)?).ok()
}

/// A deep path keeps this many names at each end.
const NAMES_KEPT: usize = 16;

/// How a message names a node, in the tree or not.
pub fn path_of(node: &Gd<Node>) -> String {
    let name = |node: Gd<Node>| match node.get_name().to_string() {
        name if name.is_empty() => format!("<{}>", crate::reflect::class_of(&node.upcast()).key()),
        name => name,
    };
    let mut names: Vec<String> =
        std::iter::successors(Some(node.clone()), |node| node.get_parent()).map(name).collect();
    names.reverse();
    if names.len() > 4 * NAMES_KEPT {
        names.splice(NAMES_KEPT..names.len() - NAMES_KEPT, ["…".to_owned()]);
    }
    if node.is_inside_tree() {
        format!("/{}", names.join("/"))
    } else {
        format!("{} (outside the tree)", names.join("/"))
    }
}
