//! Objects, their properties and their script methods.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};
use heirloom_core::NodeId;
use once_cell::sync::Lazy;

/// A method bind or a class tag.
struct EngineHandle(sys::GDExtensionMethodBindPtr);

// SAFETY: both are immutable, and live as long as the engine.
unsafe impl Send for EngineHandle {}
// SAFETY: as above.
unsafe impl Sync for EngineHandle {}

impl EngineHandle {
    /// `hash` stands for the signature, and is listed in the engine's `extension_api.json`.
    fn method(class: &str, method: &str, hash: i64) -> Self {
        let (class, method) = (StringName::from(class), StringName::from(method));
        // SAFETY: both names outlive the call.
        let bind = unsafe { interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), hash) };
        assert!(!bind.is_null(), "this engine has no {class}.{method}");
        EngineHandle(bind)
    }
}

static GET_SCRIPT: Lazy<EngineHandle> = Lazy::new(|| EngineHandle::method("Object", "get_script", 1214101251));
static GET_CLASS: Lazy<EngineHandle> = Lazy::new(|| EngineHandle::method("Object", "get_class", 201670096));
static GET_PARENT: Lazy<EngineHandle> = Lazy::new(|| EngineHandle::method("Node", "get_parent", 3160264692));
static GET_CHILD_COUNT: Lazy<EngineHandle> = Lazy::new(|| EngineHandle::method("Node", "get_child_count", 894402480));
static HAS_USER_SIGNAL: Lazy<EngineHandle> =
    Lazy::new(|| EngineHandle::method("Object", "has_user_signal", 2619796661));
static NODE_TAG: Lazy<EngineHandle> = Lazy::new(|| {
    // SAFETY: the name outlives the call.
    EngineHandle(
        unsafe { interface_fn!(classdb_get_class_tag)(StringName::from("Node").string_sys()) }.cast_const().cast(),
    )
});

/// An object that was alive a moment ago. It is handed only to closures that run no user code, so it still is.
#[derive(Clone, Copy)]
pub struct RawObject<'a>(NonNull<c_void>, std::marker::PhantomData<&'a ()>);

impl RawObject<'_> {
    /// Runs `inspect` if the object exists. `inspect` must not free it.
    #[inline]
    pub fn with<R>(id: NodeId, inspect: impl FnOnce(RawObject<'_>) -> R) -> Option<R> {
        // SAFETY: the engine checks the id, and gives null for a freed object.
        let object = unsafe { interface_fn!(object_get_instance_from_id)(id.0) };
        Some(inspect(RawObject(NonNull::new(object.cast())?, std::marker::PhantomData)))
    }

    pub(super) fn ptr(self) -> sys::GDExtensionObjectPtr {
        self.0.as_ptr().cast()
    }

    #[inline]
    pub fn id(self) -> NodeId {
        // SAFETY: the object is alive.
        NodeId(unsafe { interface_fn!(object_get_instance_id)(self.ptr()) })
    }

    #[inline]
    pub fn to_variant(self) -> Variant {
        let mut object = self.ptr();
        // SAFETY: the converter reads one pointer to a live object, and initialises the Variant.
        unsafe {
            Variant::new_with_var_uninit(|variant| {
                sys::builtin_fn!(object_to_variant)(variant, (&raw mut object).cast())
            })
        }
    }

    #[inline]
    pub fn script_id(self) -> Option<NodeId> {
        let mut script = Variant::nil();
        // SAFETY: `Object.get_script` takes nothing, and assigns to an initialised Variant.
        unsafe { interface_fn!(object_method_bind_ptrcall)(GET_SCRIPT.0, self.ptr(), ptr::null(), script.sys_mut()) };
        script.object_id_unchecked().map(|id| NodeId(id.to_i64() as u64))
    }

    pub fn native_class(self) -> GString {
        let mut name = GString::new();
        // SAFETY: `Object.get_class` takes nothing, and assigns to an initialised String.
        unsafe { interface_fn!(object_method_bind_ptrcall)(GET_CLASS.0, self.ptr(), ptr::null(), name.sys_mut()) };
        name
    }

    #[inline]
    pub fn is_node(self) -> bool {
        // SAFETY: the object is alive, and the tag is the engine's own.
        !unsafe { interface_fn!(object_cast_to)(self.ptr(), NODE_TAG.0.cast_mut().cast()) }.is_null()
    }

    /// The node's parent, if any; `None` if the object is not a node.
    #[inline]
    pub fn parent_id(self) -> Option<Option<NodeId>> {
        let mut parent: *mut c_void = ptr::null_mut();
        if !self.is_node() {
            return None;
        }
        // SAFETY: the object is a node. `Node.get_parent` takes nothing, and writes one pointer.
        unsafe {
            interface_fn!(object_method_bind_ptrcall)(GET_PARENT.0, self.ptr(), ptr::null(), (&raw mut parent).cast())
        };
        Some(NonNull::new(parent).map(|parent| RawObject(parent, std::marker::PhantomData).id()))
    }

    /// Internal children count too. 0 if the object is not a node.
    #[inline]
    pub fn child_count(self) -> usize {
        let (include_internal, mut count) = (1_u8, 0_i64);
        let arguments = [(&raw const include_internal).cast()];
        if self.is_node() {
            // SAFETY: the object is a node. `Node.get_child_count` takes one bool, and writes a 64-bit integer.
            unsafe {
                interface_fn!(object_method_bind_ptrcall)(
                    GET_CHILD_COUNT.0,
                    self.ptr(),
                    arguments.as_ptr(),
                    (&raw mut count).cast(),
                )
            };
        }
        count as usize
    }

    #[inline]
    pub fn has_user_signal(self, name: &StringName) -> bool {
        let mut has_it = 0_u8;
        // SAFETY: `Object.has_user_signal` takes one StringName, and writes a bool.
        unsafe {
            interface_fn!(object_method_bind_ptrcall)(
                HAS_USER_SIGNAL.0,
                self.ptr(),
                [name.sys()].as_ptr(),
                (&raw mut has_it).cast(),
            )
        };
        has_it != 0
    }

    /// Calls a method without arguments, if the object exists. False if the method can't be called so.
    #[inline]
    pub fn call(id: NodeId, method: &StringName) -> bool {
        let Some(object) = Self::with(id, |object| object.ptr()) else { return true };
        let mut error = MaybeUninit::<sys::GDExtensionCallError>::zeroed();
        // SAFETY: the object is alive and isn't used afterwards. The engine initialises the result, and zeroes are a valid error.
        unsafe {
            Variant::new_with_var_uninit(|result| {
                let call = interface_fn!(object_call_script_method);
                call(object, method.string_sys(), ptr::null(), 0, result, error.as_mut_ptr());
            });
            matches!(error.assume_init().error, sys::GDEXTENSION_CALL_OK | sys::GDEXTENSION_CALL_ERROR_INVALID_METHOD)
        }
    }
}

/// Null if the object is freed, or has no such property.
#[inline]
pub fn get_property(object: &Variant, name: &StringName) -> Variant {
    let mut is_valid = 0;
    // SAFETY: the engine checks that the object is alive, and always initialises the result.
    unsafe {
        Variant::new_with_var_uninit(|value| {
            interface_fn!(variant_get_named)(object.var_sys(), name.string_sys(), value, &raw mut is_valid);
        })
    }
}

/// Unlike `Object.set`, this says whether the property took the value. `object` must hold an object.
#[inline]
pub fn set_property(object: &Variant, name: &StringName, value: &Variant) -> bool {
    let mut is_valid = 0;
    // SAFETY: the engine checks that the object is alive, and changes the object, not the Variant that points to it.
    unsafe {
        interface_fn!(variant_set_named)(
            object.var_sys().cast_mut(),
            name.string_sys(),
            value.var_sys(),
            &raw mut is_valid,
        )
    };
    is_valid != 0
}
