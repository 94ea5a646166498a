//! Keeping held nodes out of the groups through which a viewport hands out input.

use std::cell::Cell;

use godot::prelude::*;

use super::held::{self, Callback};
use super::pausing;

pub struct Stage {
    callback: Callback,
    /// Its group is named after this and the viewport.
    method: &'static str,
    is_on: fn(&Node) -> bool,
}

pub static STAGES: [Stage; 4] = [
    Stage { callback: Callback::Input, method: "_input", is_on: Node::is_processing_input },
    Stage { callback: Callback::ShortcutInput, method: "_shortcut_input", is_on: Node::is_processing_shortcut_input },
    Stage {
        callback: Callback::UnhandledKeyInput,
        method: "_unhandled_key_input",
        is_on: Node::is_processing_unhandled_key_input,
    },
    Stage {
        callback: Callback::UnhandledInput,
        method: "_unhandled_input",
        is_on: Node::is_processing_unhandled_input,
    },
];

thread_local! {
    /// The window has begun to hand out an event since the last pass.
    static MAY_BE_UNDER_WAY: Cell<bool> = const { Cell::new(false) };
}

/// `gate` joins the node's groups, to hear of each event before any other member.
pub fn hold(node: &mut Gd<Node>, mut gate: Option<Gd<Node>>) {
    for stage in &STAGES {
        if let Some(group) = ((stage.is_on)(node) || node.has_method(stage.method)).then(|| stage.group(node)).flatten()
        {
            held::add(stage.callback, node);
            node.remove_from_group(&group);
            gate.iter_mut().for_each(|gate| gate.add_to_group(&group));
        }
    }
}

pub fn release(node: &mut Gd<Node>) {
    for stage in &STAGES {
        if let Some(group) = (stage.is_on)(node).then(|| stage.group(node)).flatten() {
            node.add_to_group(&group);
        }
    }
}

/// Another viewport than the window may hand out an event unheard.
pub fn may_have_listed(node: &Gd<Node>) -> bool {
    let is_in_window = || node.get_viewport().is_some_and(|viewport| viewport.get_parent().is_none());
    STAGES.iter().any(|stage| (stage.is_on)(node)) && (MAY_BE_UNDER_WAY.get() || !is_in_window())
}

pub fn end_events() {
    MAY_BE_UNDER_WAY.set(false);
}

impl Stage {
    fn group(&self, node: &Gd<Node>) -> Option<StringName> {
        Some(StringName::from(&format!("_vp{}{}", self.method, node.get_viewport()?.instance_id().to_i64())))
    }

    /// A node whose flag the game has switched on since is back in its group, and is listed for this event already.
    pub fn begin(&self) {
        MAY_BE_UNDER_WAY.set(true);
        for mut node in held::all(self.callback).filter(|node| (self.is_on)(node)) {
            if let Some(group) = self.group(&node).filter(|group| node.is_in_group(group)) {
                node.remove_from_group(&group);
                pausing::pause(&mut node);
            }
        }
    }
}
