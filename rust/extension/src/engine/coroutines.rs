//! Two things about a suspended GDScript call that no method tells: whose method it is, and its local variables, which the
//! engine leaks if the call is never resumed.
//!
//! Both are read from the call's memory. Where they lie is learnt from sample calls, and on an engine whose samples don't look
//! as expected, nothing is read.

use std::ffi::c_void;
use std::sync::OnceLock;

use godot::classes::GDScript;
use godot::prelude::*;

use super::live::Live;
use super::object::{disconnect, exists, id_of, node_id};

const SAMPLE: &str = "signal never\nfunc one(a): await never\nfunc three(a, b, c): await never\n";
/// The search ends at the call's script, which is well before this.
const SEARCHED_WORDS: usize = 128;
/// A stack starts with `self`, the class and null, which a suspended call doesn't store.
const RESERVED_SLOTS: usize = 3;

/// In words from the start of the object.
#[derive(Clone, Copy)]
struct Layout {
    receiver: usize,
    /// The next word starts with the number of slots.
    stack: usize,
}

static LAYOUT: OnceLock<Option<Layout>> = OnceLock::new();

/// A `GDScriptFunctionState`: one call, from one `await` until it is resumed.
#[derive(Clone)]
pub struct SuspendedCall(Gd<RefCounted>);

impl SuspendedCall {
    pub fn of(result: &Variant) -> Option<Self> {
        result
            .booleanize()
            .then(|| result.try_to::<Gd<RefCounted>>().ok())?
            .filter(|it| it.is_class("GDScriptFunctionState"))
            .map(Self)
    }

    pub fn object(&self) -> Gd<RefCounted> {
        self.0.clone()
    }

    /// False once it has been resumed, or its object or script is gone.
    pub fn can_resume(&self) -> bool {
        self.object().call("is_valid", vslice![true]).booleanize()
    }

    /// The same number for all calls of one object's methods. Zero for a static function, or a lambda that doesn't use `self`.
    pub fn receiver(&self) -> Option<usize> {
        // SAFETY: the samples, of this same class, had that word.
        LAYOUT.get()?.map(|layout| unsafe { self.word(layout.receiver) })
    }

    /// The same number for all calls of one script's functions. The word before the receiver's holds it.
    pub fn script(&self) -> Option<usize> {
        // SAFETY: as in `receiver`.
        LAYOUT.get()?.map(|layout| unsafe { self.word(layout.receiver - 1) })
    }

    /// Disconnects the call from what it awaits, and takes its local variables.
    pub fn end(self) -> Vec<Variant> {
        disconnect_incoming(&self.0);
        let Some(layout) = LAYOUT.get().copied().flatten().filter(|_| self.can_resume()) else { return Vec::new() };
        // SAFETY: the call has not been resumed, so each of its slots holds a valid Variant, and nothing else is using them.
        // They stay valid, for the engine to destroy.
        unsafe { self.slots(layout).map(|slot| slot.replace(Variant::nil())).collect() }
    }

    /// # Safety
    /// The object must be bigger than `index` words.
    unsafe fn word(&self, index: usize) -> usize {
        // SAFETY: the object is alive, and the word is within it. The engine made that memory, so it is no Rust value.
        unsafe { address(&self.0).cast::<usize>().add(index).read_volatile() }
    }

    /// # Safety
    /// As for [`Self::word`], with the word after `stack`.
    unsafe fn slot_count(&self, stack: usize) -> usize {
        // SAFETY: as in `word`.
        unsafe { address(&self.0).cast::<usize>().add(stack + 1).cast::<u32>().read_volatile() as usize }
    }

    /// # Safety
    /// The layout must be this engine's.
    unsafe fn slots(&self, layout: Layout) -> impl Iterator<Item = *mut Variant> {
        // SAFETY: as the caller has promised.
        let (first, count) = unsafe { (self.word(layout.stack), self.slot_count(layout.stack)) };
        (RESERVED_SLOTS..count)
            .map(move |slot| std::ptr::with_exposed_provenance_mut::<Variant>(first).wrapping_add(slot))
    }
}

fn address<T: GodotClass>(object: &Gd<T>) -> *mut c_void {
    Live::find(id_of(object)).expect("a counted object lives while it is held").ptr().cast()
}

/// Call on the main thread. It does its work once.
pub fn study_suspended_calls(compile: fn(&str) -> Option<Gd<GDScript>>) {
    LAYOUT.get_or_init(|| find_layout(compile(SAMPLE)?));
}

fn find_layout(mut script: Gd<GDScript>) -> Option<Layout> {
    const ARGUMENT: i64 = 0x4845_4952;
    let (mine, theirs) = (script.instantiate(&[]), script.instantiate(&[]));
    let call = |object: &Variant, method: &str, count| {
        SuspendedCall::of(&object.call(method, &vec![ARGUMENT.to_variant(); count]))
    };
    let (one, three, other) = (call(&mine, "one", 1)?, call(&mine, "three", 3)?, call(&theirs, "one", 1)?);
    // SAFETY: every call holds its script, so the search stops within the object. Well over eight words of fields follow that.
    // The stack is followed only where a pointer lies before a count that grows with the arguments.
    unsafe {
        let receiver = 1 + (0..SEARCHED_WORDS).find(|index| one.word(*index) == address(&script).addr())?;
        let is_stack = |index: &usize| three.slot_count(*index) == one.slot_count(*index) + 2 && one.word(*index) != 0;
        let layout = Layout { receiver, stack: (receiver + 1..receiver + 6).find(is_stack)? };
        let tells_objects_apart =
            one.word(receiver) == three.word(receiver) && one.word(receiver) != other.word(receiver);
        (tells_objects_apart && *three.slots(layout).nth(2)? == ARGUMENT.to_variant()).then_some(layout)
    }
}

/// Each signal that is connected to the object, with the Callable.
pub fn incoming_connections(object: &Object) -> Vec<(Signal, Callable)> {
    object.get_incoming_connections().iter_shared().map(|it| (it.at("signal").to(), it.at("callable").to())).collect()
}

/// As freeing the object would.
pub fn disconnect_incoming(object: &Object) {
    for (signal, callable) in incoming_connections(object) {
        disconnect_fully(&signal, &callable);
    }
}

/// However often it was connected, and even if the signal's object is gone.
pub fn disconnect_fully(signal: &Signal, callable: &Callable) {
    let Some(emitter) = signal.object_id().map(node_id) else { return };
    while exists(emitter) && signal.is_connected(callable) {
        disconnect(emitter, &signal.name(), callable);
    }
}
