//! Callables for the scene tree's signals, which fire for every node in the game.

use std::ffi::c_void;

use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};
use heirloom_core::StackDepth;

use super::RawObject;
use crate::tree::hook;

#[derive(Clone, Copy)]
pub enum TreeSignal {
    NodeAdded,
    NodeRemoved,
    TreeChanged,
}

pub fn tree_callable(signal: &'static TreeSignal) -> Callable {
    let mut info = sys::GDExtensionCallableCustomInfo2 {
        callable_userdata: std::ptr::from_ref(signal).cast_mut().cast(),
        token: std::ptr::null_mut(),
        object_id: 0,
        call_func: Some(receive),
        is_valid_func: None,
        free_func: None,
        hash_func: None,
        equal_func: None,
        less_than_func: None,
        to_string_func: None,
        get_argument_count_func: None,
    };
    // SAFETY: the engine copies `info` and initialises the Callable; the user data is static.
    unsafe { Callable::new_with_uninit(|callable| interface_fn!(callable_custom_create2)(callable, &raw mut info)) }
}

/// One function receives all three signals, so that the depths which it measures differ only by the engine's frames.
unsafe extern "C" fn receive(
    signal: *mut c_void,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    _result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    let marker = 0_u8;
    // Stacks grow downwards on every platform that Godot runs on.
    let depth = StackDepth(usize::MAX - std::ptr::from_ref(std::hint::black_box(&marker)).addr());
    // SAFETY: the user data is what `tree_callable` gave, and the engine passes a place for the error.
    let signal = unsafe {
        (*error).error = sys::GDEXTENSION_CALL_OK;
        *signal.cast::<TreeSignal>()
    };
    // A script can emit these signals too, with anything, so the argument is looked up by id and checked to be a node.
    // SAFETY: the engine passes `count` Variants, and gives 0 as the id of any that is not an object.
    let id = (count == 1)
        .then(|| heirloom_core::NodeId(unsafe { interface_fn!(variant_get_object_instance_id)(*arguments) }));
    // The panic has been printed by then; it must not unwind into the engine.
    let _ = std::panic::catch_unwind(|| match (signal, id) {
        (TreeSignal::NodeAdded, Some(id)) => {
            if let Some(Some((parent, script))) =
                RawObject::with(id, |node| Some((node.parent_id()?, node.script_id())))
            {
                hook::node_added(id, parent, script, depth);
            }
        }
        (TreeSignal::NodeRemoved, Some(id)) => hook::node_removed(id, depth),
        (TreeSignal::TreeChanged, _) => hook::tree_changed(depth),
        _ => {}
    });
}
