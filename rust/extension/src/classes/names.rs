//! How a message names an object.

use godot::prelude::*;
use heirloom_core::NodeId;

use super::scripts::{class_by_id, class_of};
use crate::engine;
use crate::objects::node_by_id;

/// A deep path keeps this many names at each end.
const NAMES_KEPT: usize = 16;

/// For a node, in the tree or not.
pub fn path_of(node: &Gd<Node>) -> String {
    let whole = node.is_inside_tree().then(|| node.get_path()).filter(|path| path.get_name_count() <= 4 * NAMES_KEPT);
    whole.map_or_else(|| shortened_path(node), |path| path.to_string())
}

fn shortened_path(node: &Gd<Node>) -> String {
    let name = |node: Gd<Node>| match node.get_name().to_string() {
        name if name.is_empty() => format!("<{}>", class_of(&node.upcast()).key()),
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

/// For any object, or for none.
pub fn name_of(id: NodeId) -> String {
    match id {
        NodeId(0) => "the autoloads".into(),
        _ if !engine::exists(id) => "a freed node".into(),
        _ if !engine::is_node(id) => format!("<{}>", class_by_id(id).key()),
        _ => node_by_id(id).map(|node| path_of(&node)).unwrap_or_default(),
    }
}
