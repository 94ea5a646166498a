//! The element types of arrays and dictionaries, which a copy must keep or translate.

use godot::classes::ClassDb;
use godot::global::{type_convert, type_string};
use godot::obj::EngineEnum;
use godot::prelude::*;
use heirloom_core::views::BASE_CLASS;

use super::{class, helper, typed};
use crate::classes::entries::element_types;

/// The type of an array's items, or of a dictionary's keys or values.
#[derive(Clone, Default)]
pub struct ElementType {
    builtin: i32,
    native: StringName,
    script: Variant,
}

impl ElementType {
    /// `part` is `typed` for an array, and `typed_key` or `typed_value` for a dictionary.
    pub fn of(container: &Variant, part: &str) -> Self {
        let ask = |what: &str| container.call(&format!("get_{part}_{what}"), &[]);
        let builtin = ask("builtin").to();
        if builtin == VariantType::OBJECT.ord() {
            Self { builtin, native: ask("class_name").to(), script: ask("script") }
        } else {
            Self { builtin, ..Self::default() }
        }
    }

    fn named(name: &str) -> Self {
        let builtin = VariantType::OBJECT.ord();
        if ClassDb::singleton().class_exists(name) {
            return Self { builtin, native: name.into(), script: Variant::nil() };
        }
        if let Some(script) = typed::script_named(name) {
            return Self { builtin, native: script.get_instance_base_type(), script: script.to_variant() };
        }
        let builtin = (1..VariantType::MAX.ord()).find(|kind| type_string((*kind).into()) == name);
        let fallback = if name == "Variant" { VariantType::NIL } else { VariantType::INT }; // What is left is an enum.
        Self { builtin: builtin.unwrap_or(fallback.ord()), ..Self::default() }
    }

    fn is_untyped(&self) -> bool {
        self.builtin == VariantType::NIL.ord()
    }

    /// Whether values of this type are copied whole, and so need no look.
    pub fn is_plain(&self) -> bool {
        !self.is_untyped() && self.builtin < VariantType::OBJECT.ord()
    }

    /// `UnitView` for `Unit`, and `HeirloomView` for a class without a typed view: the types that the generator writes.
    pub fn viewed(self) -> Self {
        if self.builtin != VariantType::OBJECT.ord() || self.native == BASE_CLASS {
            return self;
        }
        let script = self.script.try_to().map(class::typed_view).unwrap_or_default();
        Self { native: BASE_CLASS.into(), script, ..self }
    }

    pub fn unviewed(self) -> Self {
        if self.native == BASE_CLASS { Self::default() } else { self }
    }

    fn packed(&self) -> Variant {
        varray![self.builtin, &self.native, &self.script].to_variant()
    }
}

pub fn typed_array(items: Variant, element: &ElementType) -> Variant {
    if element.is_untyped() { items } else { helper::call("typed_array", &[items, element.packed()]) }
}

pub fn typed_dictionary(items: Variant, key: &ElementType, value: &ElementType) -> Variant {
    if key.is_untyped() && value.is_untyped() {
        return items;
    }
    helper::call("typed_dictionary", &[items, key.packed(), value.packed()])
}

/// The type that a parameter, a result or a variable is declared with.
pub struct Declared {
    builtin: i32,
    /// The element types of a typed container, as the engine spells them.
    elements: Option<String>,
}

impl Declared {
    pub fn of(info: &VarDictionary) -> Self {
        Self { builtin: info.get_or_nil("type").try_to().unwrap_or_default(), elements: element_types(info) }
    }

    pub fn parameters_of(method: &VarDictionary) -> Vec<Self> {
        let Ok(parameters) = method.get_or_nil("args").try_to::<AnyArray>() else { return Vec::new() };
        parameters.iter_shared().filter_map(|info| info.try_to().ok()).map(|info| Self::of(&info)).collect()
    }

    /// Gives an untyped container the declared element types.
    pub fn conform(&self, value: Variant) -> Variant {
        let Some(elements) = &self.elements else { return value };
        if value.get_type().ord() != self.builtin || value.call("is_typed", &[]).booleanize() {
            return value;
        }
        match elements.split_once(';') {
            Some((key, item)) => typed_dictionary(value, &ElementType::named(key), &ElementType::named(item)),
            None => typed_array(value, &ElementType::named(elements)),
        }
    }

    /// Zero, empty or null: what typed code can take in place of a result.
    pub fn empty(&self) -> Variant {
        if self.builtin == VariantType::STRING.ord() {
            return GString::new().to_variant(); // Converting null would give "<null>".
        }
        self.conform(type_convert(&Variant::nil(), self.builtin.into()))
    }
}
