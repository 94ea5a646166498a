//! The internal nodes that run before and after all others.

use std::cell::Cell;

use godot::classes::InputEvent;
use godot::classes::node::{InternalMode, ProcessMode, ProcessThreadGroup};
use godot::prelude::*;
use heirloom_core::NodeId;

use super::input::{self, STAGES};
use super::passes::{PHYSICS, PROCESS, Pass};
use crate::objects::{id_of, node_by_id};

#[derive(Clone, Copy, Default, PartialEq)]
enum Turn {
    /// In a thread group before all others.
    BeforeAll,
    /// The first of the default thread group, and as the window's last child, the first to get input.
    #[default]
    First,
    AfterAll,
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct HeirloomGate {
    turn: Turn,
    base: Base<Node>,
}

thread_local! {
    static GATE: Cell<Option<NodeId>> = const { Cell::new(None) };
}

pub fn gate() -> Option<Gd<Node>> {
    node_by_id(GATE.get()?)
}

pub fn install(tree: &Gd<SceneTree>) {
    let Some(mut root) = tree.get_root() else { return };
    let mut gate = HeirloomGate::new_alloc();
    gate.set_name("HeirloomGate");
    gate.set_process_mode(ProcessMode::ALWAYS);
    gate.set_process_priority(i32::MIN);
    gate.set_physics_process_priority(i32::MIN);
    for (turn, name, order) in [(Turn::BeforeAll, "BeforeAll", i32::MIN), (Turn::AfterAll, "AfterAll", i32::MAX)] {
        let mut other = HeirloomGate::new_alloc();
        other.bind_mut().turn = turn;
        other.set_name(name);
        other.set_process_thread_group(ProcessThreadGroup::MAIN_THREAD);
        other.set_process_thread_group_order(order);
        gate.add_child_ex(&other).internal(InternalMode::BACK).done();
    }
    root.add_child_ex(&gate).internal(InternalMode::BACK).done();
    GATE.set(Some(id_of(&gate)));
}

#[godot_api]
impl INode for HeirloomGate {
    #[func(gd_self)]
    fn process(this: Gd<Self>, _delta: f64) {
        Self::take_turn(this, &PROCESS);
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        Self::take_turn(this, &PHYSICS);
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, _event: Gd<InputEvent>) {
        Self::hear(this, 0);
    }

    #[func(gd_self)]
    fn shortcut_input(this: Gd<Self>, _event: Gd<InputEvent>) {
        Self::hear(this, 1);
    }

    #[func(gd_self)]
    fn unhandled_key_input(this: Gd<Self>, _event: Gd<InputEvent>) {
        Self::hear(this, 2);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, _event: Gd<InputEvent>) {
        Self::hear(this, 3);
    }
}

impl HeirloomGate {
    fn take_turn(this: Gd<Self>, pass: &'static Pass) {
        let turn = this.bind().turn;
        match turn {
            Turn::BeforeAll => {
                input::end_events();
                pass.begin();
            }
            Turn::First => pass.restore(),
            Turn::AfterAll => pass.end(),
        }
    }

    fn hear(this: Gd<Self>, stage: usize) {
        if this.bind().turn == Turn::First {
            STAGES[stage].begin();
        }
    }
}
