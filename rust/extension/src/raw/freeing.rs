//! Hearing that a node is freed. Godot has no signal for it, but tells whoever has bound data to the object.

use std::ffi::c_void;

use godot::sys::{self, interface_fn};
use heirloom_core::NodeId;

use super::RawObject;

/// Its address tells our binding from those of other libraries, and from the `godot` crate's own.
static TOKEN: u8 = 0;

/// Has `runtime::node_freed` called, on whichever thread frees the node. Asking again changes nothing.
pub fn watch_free(node: NodeId) {
    let callbacks = sys::GDExtensionInstanceBindingCallbacks {
        create_callback: Some(bind),
        free_callback: Some(unbind),
        reference_callback: None,
    };
    let token = (&raw const TOKEN).cast_mut().cast();
    // SAFETY: the object is alive, and the engine copies the callbacks that it keeps.
    RawObject::with(node, |object| unsafe {
        interface_fn!(object_get_instance_binding)(object.ptr(), token, &callbacks)
    });
}

/// The bound data is the id, since the object has lost it by the time that it is unbound.
unsafe extern "C" fn bind(_token: *mut c_void, object: *mut c_void) -> *mut c_void {
    const { assert!(size_of::<usize>() == size_of::<u64>(), "an id must fit in a pointer") };
    // SAFETY: the engine passes the live object that `watch_free` named.
    std::ptr::without_provenance_mut(unsafe { interface_fn!(object_get_instance_id)(object.cast()) } as usize)
}

unsafe extern "C" fn unbind(_token: *mut c_void, _object: *mut c_void, id: *mut c_void) {
    // The panic has been printed by then; it must not unwind into the engine.
    let _ = std::panic::catch_unwind(|| crate::runtime::node_freed(NodeId(id.addr() as u64)));
}
