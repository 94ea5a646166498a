//! Callables for other threads, and for the signals that fire for every node in the game.

use std::ffi::c_void;

use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};
use heirloom_core::NodeId;

struct Receiver {
    listener: fn(NodeId),
    subject: Option<NodeId>,
}

/// Calls `listener` with `subject`, whatever the arguments.
pub fn callable_for(subject: NodeId, listener: fn(NodeId)) -> Callable {
    callable(Receiver { listener, subject: Some(subject) })
}

/// Calls `listener` with its one argument. A script can emit any signal with anything, so that need be no node's id.
pub fn callable_for_argument(listener: fn(NodeId)) -> Callable {
    callable(Receiver { listener, subject: None })
}

/// A Callable that any thread may call, in a build that has threads.
pub fn shared_callable<R: ToGodot>(
    name: &'static str,
    function: impl FnMut(&[&Variant]) -> R + Send + Sync + 'static,
) -> Callable {
    #[cfg(feature = "threads")]
    #[allow(clippy::disallowed_methods)]
    return Callable::from_sync_fn(name, function);
    #[cfg(not(feature = "threads"))]
    Callable::from_fn(name, function)
}

fn callable(receiver: Receiver) -> Callable {
    let mut info = sys::GDExtensionCallableCustomInfo2 {
        callable_userdata: Box::into_raw(Box::new(receiver)).cast(),
        token: std::ptr::null_mut(),
        object_id: 0,
        call_func: Some(receive),
        is_valid_func: None,
        free_func: Some(free),
        hash_func: None,
        equal_func: None,
        less_than_func: None,
        to_string_func: None,
        get_argument_count_func: None,
    };
    // SAFETY: the engine copies `info` and initialises the Callable, which owns the user data until `free`.
    unsafe { Callable::new_with_uninit(|callable| interface_fn!(callable_custom_create2)(callable, &raw mut info)) }
}

unsafe extern "C" fn free(receiver: *mut c_void) {
    // SAFETY: this is what `callable` boxed, and the engine frees it once.
    drop(unsafe { Box::from_raw(receiver.cast::<Receiver>()) });
}

unsafe extern "C" fn receive(
    receiver: *mut c_void,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    _result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: the user data is what `callable` boxed, and the engine passes a place for the error.
    let Receiver { listener, subject } = unsafe {
        (*error).error = sys::GDEXTENSION_CALL_OK;
        receiver.cast::<Receiver>().read()
    };
    // SAFETY: the engine passes `count` Variants, and gives 0 as the id of any that is not an object.
    let argument = || NodeId(unsafe { interface_fn!(variant_get_object_instance_id)(*arguments) });
    if let Some(id) = subject.or_else(|| (count == 1).then(argument)) {
        // The panic has been printed by then; it must not unwind into the engine.
        let _ = std::panic::catch_unwind(|| listener(id));
    }
}
