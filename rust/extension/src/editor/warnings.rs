//! The configuration warnings of our nodes: the faults that the latest analysis found on each.

use std::cell::RefCell;

use godot::prelude::*;
use heirloom_core::NodeId;
use rustc_hash::FxHashMap;

use crate::check::{Analysis, FindingKind};
use crate::nodes::HeirloomDependent;
use crate::tree::{id_of, node_by_id};

thread_local! {
    static FAULTS: RefCell<FxHashMap<NodeId, Vec<String>>> = RefCell::default();
}

/// For a node's `get_configuration_warnings`.
pub fn of(node: &Gd<Node>) -> PackedStringArray {
    FAULTS.with_borrow(|faults| faults.get(&id_of(node)).into_iter().flatten().map(GString::from).collect())
}

pub(super) fn publish(root: Option<&Gd<Node>>, analysis: &Analysis) {
    let mut faults = FxHashMap::<_, Vec<_>>::default();
    for fault in analysis.findings.iter().filter(|finding| finding.kind == FindingKind::Fault) {
        let Some(node) = root.and_then(|root| root.get_node_or_null(fault.node.as_str())) else { continue };
        faults.entry(id_of(&node)).or_default().push(fault.message.clone());
        // It speaks for its parent, which can show no warning of ours.
        let children = node.get_children();
        for dependent in children.iter_shared().filter_map(|child| child.try_cast::<HeirloomDependent>().ok()) {
            faults.entry(id_of(&dependent)).or_default().push(format!("On its parent: {}", fault.message));
        }
    }
    let before = FAULTS.replace(faults.clone());
    let changed = before.keys().chain(faults.keys()).filter(|node| before.get(node) != faults.get(node));
    changed.filter_map(|node| node_by_id(*node)).for_each(|mut node| node.update_configuration_warnings());
}
