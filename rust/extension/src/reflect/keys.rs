//! Keys as scripts give them.

use godot::prelude::*;
use heirloom_core::{Gift, Key, NodeId, Shape};

use super::native_values::{known_native_class, native_class_name};
use super::{class_of, describe, is_alive, scripts, shape_of};
use crate::raw::RawObject;
use crate::views;

/// A class, as itself or as its name, or any other name. The error is a sentence for the user.
pub fn key_of(key: &Variant) -> Result<Key, String> {
    if let Some(id) = key.object_id_unchecked().map(|id| NodeId(id.to_i64() as u64)) {
        let native =
            || RawObject::with(id, |it| it.native_class() == "GDScriptNativeClass")?.then(|| native_class_name(id))?;
        let class = known_native_class(id).or_else(|| Some(scripts::info(id)?.class.key().clone())).or_else(native);
        return class.ok_or_else(|| match RawObject::with(id, |_| ()) {
            Some(()) => format!("the key is an instance of `{}`. A key is a class or a name.", shape_of(key)),
            None => "the key is a freed object. A key is a class or a name.".into(),
        });
    }
    match key.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => match key.to_string() {
            name if name.is_empty() => Err("the key is empty. A key is a class or a name.".into()),
            name => Ok(Key::new(&name)),
        },
        VariantType::NIL => Err("the key is null. A key is a class or a name.".into()),
        _ => Err(format!("the key is of type `{}`. A key is a class, a `String` or a `StringName`.", shape_of(key))),
    }
}

/// Refuses a name that is no class. `key` is the key of `class`.
pub fn check_is_class(class: &Variant, key: &Key) -> Result<(), String> {
    if class.object_id_unchecked().is_some() || super::class_named(key).is_some() {
        return Ok(());
    }
    Err(format!("there is no class named `{key}`. Check the spelling, or pass the class itself."))
}

/// A value with the keys that it answers: `key` alone, or if that is null, those of its class.
pub fn gift_of(value: &Variant, key: &Variant) -> Result<Gift<Variant>, String> {
    let description = describe(value).ok_or("the value is null. To take a value away, use `Heirloom.withdraw`.")?;
    if !is_alive(value) {
        return Err("the value is a freed object. Provide one that exists.".into());
    }
    let keys = match (&description.shape, views::stands_for(value)) {
        _ if !key.is_nil() => vec![key_of(key)?],
        // A guard or a view stands in its object's place, and answers as its own class too.
        (Shape::Object(class), Some(original)) => {
            class_of(&original).answers().into_iter().chain([class.key().clone()]).collect()
        }
        (Shape::Object(class), None) if !class.key().is_vague() => class.answers(),
        (Shape::Object(class), None) => {
            return Err(format!(
                "the value is a plain `{}`, which identifies nothing. Pass a key, or give it a script with a `class_name`.",
                class.key()
            ));
        }
        (shape, _) => {
            return Err(format!(
                "a value of type `{shape}` has no class to go by. Pass a key, such as `\"difficulty\"`."
            ));
        }
    };
    Ok(Gift { keys, value: value.clone() })
}
