//! Starting in an engine that was built without some modules, as small export templates are.
//!
//! The `godot` crate looks up every method of every class as it starts, and gives up at the first that is missing. Its
//! lazy look-up can't be had together with threads. So it is handed a look-up that passes over classes that don't exist.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;

use godot::sys;

type GetFunction = unsafe extern "C" fn(*const c_char) -> sys::GDExtensionInterfaceFunctionPtr;
type Function = unsafe extern "C" fn();
type Name = sys::GDExtensionConstStringNamePtr;
type GetMethod = unsafe extern "C" fn(Name, Name, sys::GDExtensionInt) -> sys::GDExtensionMethodBindPtr;
type GetClassTag = unsafe extern "C" fn(Name) -> *mut std::ffi::c_void;

const GET_METHOD: &CStr = c"classdb_get_method_bind";

static ENGINE: OnceLock<(GetFunction, GetMethod, GetClassTag)> = OnceLock::new();

/// What to give the `godot` crate in place of the engine's `get_proc_address`.
///
/// # Safety
/// `engine` must be what the engine passed to the entry point, and the library must keep the contract of [`get_method`].
pub unsafe fn tolerant(engine: sys::GDExtensionInterfaceGetProcAddress) -> sys::GDExtensionInterfaceGetProcAddress {
    let engine = engine?;
    // SAFETY: the interface has these two functions under these names, with these signatures.
    let (method, tag) = unsafe {
        (
            transmute::<Function, GetMethod>(engine(GET_METHOD.as_ptr())?),
            transmute::<Function, GetClassTag>(engine(c"classdb_get_class_tag".as_ptr())?),
        )
    };
    ENGINE.get_or_init(|| (engine, method, tag));
    Some(get_function)
}

unsafe extern "C" fn get_function(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    let (engine, ..) = ENGINE.get()?;
    // SAFETY: `name` is a C string, and the caller turns the result back into the signature that goes with it.
    unsafe {
        if CStr::from_ptr(name) == GET_METHOD {
            Some(transmute::<GetMethod, Function>(get_method))
        } else {
            engine(name)
        }
    }
}

/// A method of a missing class gets a pointer that is no method's. No real one would do: the first lookups come before the
/// engine has registered a harmless one.
///
/// # Safety
/// The result must not be called if the class is missing. The `godot` crate can't call an ordinary method without an object of
/// the class. So the contract is that this library calls no static method of a class that an engine may lack.
unsafe extern "C" fn get_method(class: Name, method: Name, hash: sys::GDExtensionInt) -> sys::GDExtensionMethodBindPtr {
    let Some((_, get_method, get_class_tag)) = ENGINE.get() else { return std::ptr::null() };
    // SAFETY: the arguments are passed on as they came.
    unsafe { if get_class_tag(class).is_null() { std::ptr::dangling() } else { get_method(class, method, hash) } }
}
