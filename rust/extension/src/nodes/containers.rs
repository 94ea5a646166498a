//! Letting scripts assign plain literals to typed container properties, as they can to their own.

use godot::prelude::*;

/// A new container, typed like `model`, with the entries of `value`. `None` if `value` needs no converting, or can't be
/// converted; the property's setter then takes it, or refuses it.
pub fn converted<T: ToGodot + FromGodot>(model: &T, value: &Variant) -> Option<T> {
    let model = model.to_variant();
    if value.get_type() != model.get_type() || value.call("is_same_typed", std::slice::from_ref(&model)).booleanize() {
        return None;
    }
    let container = model.call("duplicate", &[]);
    container.call("clear", &[]);
    container.call("assign", std::slice::from_ref(value));
    (container.call("size", &[]) == value.call("size", &[])).then(|| container.try_to().ok())?
}
