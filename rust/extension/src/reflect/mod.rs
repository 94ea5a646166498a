//! Reading classes, keys, types and markers from the engine. Only for the main thread, whose caches hold engine values;
//! but `class_named` and `global_class_path` keep none, and serve any thread.

mod classes;
mod keys;
mod native_values;
mod plans;
mod scripts;
mod values;
mod variables;

pub use classes::{class_by_id, class_named, class_of, class_of_script, global_class_path};
pub use keys::{check_is_class, gift_of, key_of};
pub use native_values::note_native_classes;
pub use plans::{empty_plan, make_plan, plan_for};
pub use values::{describe, is_alive, shape_of};
pub use variables::{MARKER_HINTS, ScriptVariable, declared_by_value};

use crate::tree::{GodotHost, Variable};

pub type Plan = heirloom_core::Plan<GodotHost>;
pub type Need = heirloom_core::Need<Variable>;

pub fn shut_down() {
    scripts::clear();
    plans::clear();
}
