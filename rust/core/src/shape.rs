//! Whether a value fits a variable. Godot's own `set` would coerce `"12"` to 12, or drop a value silently.

use std::fmt;

use crate::{Class, Key};

/// The type of a value.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A built-in type as GDScript writes it: `int`, `Array`, `Array[Coin]`.
    Builtin(Key),
    Object(Class),
    /// Known only when the game runs, or only to another language. Fits anything.
    Unknown,
}

/// The type of a variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Accepts {
    Anything,
    /// A built-in type as GDScript writes it.
    Builtin(Key),
    Class(Key),
}

impl Accepts {
    pub fn fits(&self, shape: &Shape) -> bool {
        match (self, shape) {
            (Accepts::Anything, _) | (_, Shape::Unknown) => true,
            (Accepts::Class(wanted), Shape::Object(class)) => class.is_a(wanted),
            (Accepts::Builtin(wanted), Shape::Builtin(given)) => {
                wanted == given || converts(given.name(), wanted.name())
            }
            _ => false,
        }
    }
}

fn converts(given: &str, wanted: &str) -> bool {
    match (given, wanted) {
        ("int", "float") | ("String", "StringName") | ("StringName", "String") => true,
        (_, "Array" | "Dictionary") => given.strip_prefix(wanted).is_some_and(|rest| rest.starts_with('[')),
        _ => false,
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Builtin(name) => name.fmt(f),
            Shape::Object(class) => class.key().fmt(f),
            Shape::Unknown => f.write_str("Variant"),
        }
    }
}

impl fmt::Display for Accepts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Accepts::Builtin(name) | Accepts::Class(name) => name.fmt(f),
            Accepts::Anything => f.write_str("Variant"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(variable: &str, value: &str) -> bool {
        Accepts::Builtin(variable.into()).fits(&Shape::Builtin(value.into()))
    }

    #[test]
    fn only_lossless_conversions_fit() {
        assert!(fits("float", "int") && fits("String", "StringName") && fits("StringName", "String"));
        assert!(!fits("int", "float") && !fits("int", "String") && !fits("Vector2", "Vector2i"));
    }

    #[test]
    fn a_typed_container_fits_an_untyped_variable_but_not_the_reverse() {
        assert!(fits("Array", "Array[int]") && fits("Dictionary", "Dictionary[int, int]"));
        assert!(
            !fits("Array[int]", "Array") && !fits("Array[int]", "Array[float]") && !fits("Array", "PackedInt32Array")
        );
    }
}
