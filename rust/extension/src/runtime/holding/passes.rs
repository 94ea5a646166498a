//! Keeping held nodes out of the engine's lists for `_process` and `_physics_process`.
//!
//! The engine copies a thread group's list just before it goes through it. The gate switches the flags off before the copy is
//! made, and on again as the first node in it, so no code of the game's runs in between.

use std::cell::{Cell, RefCell};

use godot::classes::node::ProcessThreadGroup;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use heirloom_core::NodeId;

use super::held::{self, Callback};
use super::pausing;
use crate::engine::flags::{self, Flag};
use crate::objects::{id_of, node_by_id};

pub struct Pass {
    callback: Callback,
    method: &'static str,
    flag: &'static Flag,
    /// A node with this one on is listed too, and then gets its callback if the other is on by its turn.
    internal_flag: &'static Flag,
    internal_notification: NodeNotification,
}

pub static PROCESS: Pass = Pass {
    callback: Callback::Process,
    method: "_process",
    flag: &flags::PROCESS,
    internal_flag: &flags::INTERNAL_PROCESS,
    internal_notification: NodeNotification::INTERNAL_PROCESS,
};

pub static PHYSICS: Pass = Pass {
    callback: Callback::PhysicsProcess,
    method: "_physics_process",
    flag: &flags::PHYSICS_PROCESS,
    internal_flag: &flags::INTERNAL_PHYSICS_PROCESS,
    internal_notification: NodeNotification::INTERNAL_PHYSICS_PROCESS,
};

thread_local! {
    static UNDER_WAY: Cell<Option<&'static Pass>> = const { Cell::new(None) };
    /// Each with whether its flag and its internal flag were on.
    static SWITCHED_OFF: RefCell<Vec<(NodeId, bool, bool)>> = const { RefCell::new(Vec::new()) };
    /// Some held node has been in a thread group other than the default one.
    static ANY_THREAD_GROUP: Cell<bool> = const { Cell::new(false) };
}

pub fn hold(node: &Gd<Node>) {
    for pass in [&PROCESS, &PHYSICS].into_iter().filter(|pass| pass.concerns(node)) {
        held::add(pass.callback, node);
        ANY_THREAD_GROUP.set(ANY_THREAD_GROUP.get() || has_thread_group(node));
    }
}

pub fn release(node: &Gd<Node>) {
    let own = SWITCHED_OFF.with_borrow_mut(|all| Some(all.swap_remove(all.iter().position(|it| it.0 == id_of(node))?)));
    if let (Some(own), Some(pass)) = (own, UNDER_WAY.get()) {
        pass.switch(own, true);
    }
}

pub fn may_have_listed(node: &Gd<Node>) -> bool {
    UNDER_WAY.get().is_some_and(|pass| pass.concerns(node))
}

fn has_thread_group(node: &Gd<Node>) -> bool {
    let mut lineage = std::iter::successors(Some(node.clone()), |node| node.get_parent());
    lineage.any(|node| node.get_process_thread_group() != ProcessThreadGroup::INHERIT)
}

impl Pass {
    fn concerns(&self, node: &Gd<Node>) -> bool {
        self.flag.is_on(id_of(node)) || node.has_method(self.method) || node.has_method("_notification")
    }

    /// Before any list is copied.
    pub fn begin(&'static self) {
        UNDER_WAY.set(Some(self));
        for id in held::ids(self.callback) {
            let flags = (id, self.flag.is_on(id), self.internal_flag.is_on(id));
            if let Some(mut node) = ANY_THREAD_GROUP.get().then(|| node_by_id(id)).flatten().filter(has_thread_group) {
                // Its list may be copied after the flags are back on.
                pausing::pause(&mut node);
            } else if flags.1 || flags.2 {
                self.switch(flags, false);
                SWITCHED_OFF.with_borrow_mut(|all| all.push(flags));
            }
        }
    }

    /// Once the default thread group's list has been copied.
    pub fn restore(&self) {
        let switched_off = SWITCHED_OFF.take();
        switched_off.iter().for_each(|flags| self.switch(*flags, true));
        // The engine's own work, such as a timer's, goes on during a wait.
        for mut node in switched_off.iter().filter(|flags| flags.2).filter_map(|flags| node_by_id(flags.0)) {
            if node.is_inside_tree() && node.can_process() && self.internal_flag.is_on(id_of(&node)) {
                node.notify(self.internal_notification);
            }
        }
    }

    pub fn end(&self) {
        self.restore();
        UNDER_WAY.set(None);
        pausing::resume_all();
    }

    fn switch(&self, (node, flag, internal_flag): (NodeId, bool, bool), is_on: bool) {
        for (was_on, flag) in [(flag, self.flag), (internal_flag, self.internal_flag)] {
            if was_on {
                flag.set(node, is_on);
            }
        }
    }
}
