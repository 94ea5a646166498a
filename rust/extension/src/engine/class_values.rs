//! The name inside a `GDScriptNativeClass`, which no method tells.
//!
//! It is read from the object's memory. Where it lies is learnt from samples, and on an engine whose samples don't look as
//! expected, nothing is read.

use godot::prelude::*;
use heirloom_core::NodeId;

use super::live::Live;
use super::object::native_class_of;

/// The search ends at the name, which is well before this.
const SEARCHED_WORDS: usize = 128;

/// In words from the start of the object.
#[derive(Clone, Copy)]
pub struct NameField(usize);

impl NameField {
    /// Each sample is a class as a script has it, with its name.
    pub fn find(samples: [(NodeId, StringName); 2]) -> Option<Self> {
        // A name is nothing but a pointer, which equal names share.
        const { assert!(size_of::<StringName>() >= size_of::<usize>()) };
        let [first, second] = samples.map(|(value, name)| {
            let words = class_value(value)?.ptr().cast::<usize>();
            // SAFETY: the name is as big as what is read of it. The object is alive and holds its name, so the search stops
            // within it. The engine made that memory, so it is no Rust value.
            unsafe {
                let name = name.string_sys().cast::<usize>().read_unaligned();
                (0..SEARCHED_WORDS).find(|index| words.add(*index).read_volatile() == name)
            }
        });
        first.filter(|_| first == second).map(Self)
    }

    /// `None` for any other object.
    pub fn read(self, value: NodeId) -> Option<StringName> {
        // SAFETY: the object is alive, and the samples, of this same class, had a name there. It never changes.
        class_value(value).map(|it| unsafe { (*it.ptr().cast::<usize>().add(self.0).cast::<StringName>()).clone() })
    }
}

fn class_value(id: NodeId) -> Option<Live> {
    (native_class_of(id)? == "GDScriptNativeClass").then(|| Live::find(id))?
}
