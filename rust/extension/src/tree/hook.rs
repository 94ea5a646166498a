//! Passing the scene tree's signals to the resolver.

use godot::classes::Engine;
use godot::prelude::*;
use heirloom_core::{NodeId, StackDepth};

use super::attachments;
use crate::raw::{TreeSignal, tree_callable};
use crate::{reflect, runtime};

pub fn install() {
    let Some(mut tree) = Engine::singleton().get_main_loop().filter(|main_loop| main_loop.is_class("SceneTree")) else {
        return;
    };
    tree.connect("node_added", &tree_callable(&TreeSignal::NodeAdded));
    tree.connect("node_removed", &tree_callable(&TreeSignal::NodeRemoved));
    tree.connect("tree_changed", &tree_callable(&TreeSignal::TreeChanged));
}

#[inline(never)]
pub fn node_added(node: NodeId, parent: Option<NodeId>, script: Option<NodeId>, depth: StackDepth) {
    let plan = script.map(|script| reflect::plan_for(node, script));
    let plan = attachments::amend(node, plan).filter(|plan| plan.is_dependent() || !plan.supplies.is_empty());
    runtime::with(|resolver| resolver.node_added(node, parent, plan, depth));
}

#[inline(never)]
pub fn node_removed(node: NodeId, depth: StackDepth) {
    runtime::with(|resolver| resolver.node_removed(node, depth));
}

#[inline(never)]
pub fn tree_changed(depth: StackDepth) {
    runtime::with(|resolver| resolver.tree_changed(depth));
}
