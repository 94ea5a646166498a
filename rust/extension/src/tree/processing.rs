//! Switching a node's processing and input off while it waits.

use godot::prelude::*;

type Flag = (fn(&Node) -> bool, fn(&mut Node, bool));

const FLAGS: [Flag; 6] = [
    (Node::is_processing, Node::set_process),
    (Node::is_physics_processing, Node::set_physics_process),
    (Node::is_processing_input, Node::set_process_input),
    (Node::is_processing_shortcut_input, Node::set_process_shortcut_input),
    (Node::is_processing_unhandled_input, Node::set_process_unhandled_input),
    (Node::is_processing_unhandled_key_input, Node::set_process_unhandled_key_input),
];

/// Returns a bit for each flag that was on.
pub fn suspend(node: &mut Node) -> u8 {
    let mut suspended = 0;
    for (bit, (is_on, set)) in FLAGS.iter().enumerate() {
        if is_on(node) {
            suspended |= 1 << bit;
            set(node, false);
        }
    }
    suspended
}

pub fn resume(node: &mut Node, suspended: u8) {
    for (bit, (_, set)) in FLAGS.iter().enumerate() {
        if suspended & (1 << bit) != 0 {
            set(node, true);
        }
    }
}
