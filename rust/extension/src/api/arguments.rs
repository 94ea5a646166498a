//! Checking what scripts pass. Parameters are Variants, so that a null or freed one gets our message and not a panic.

use godot::prelude::*;
use heirloom_core::{DefaultValue, Host, Key, NodeId};

use crate::classes::{is_alive, key_of, shape_of};
use crate::engine;
use crate::objects::id_in;
use crate::output;
use crate::runtime::{self, Resolver};
use crate::session;

/// Runs a call. If it is refused, logs why, naming `node` if that is one, and gives the default.
#[inline]
pub fn answer<R: Default>(call: &str, node: &Variant, body: impl FnOnce(&Resolver) -> Result<R, String>) -> R {
    if !session::is_main_thread() {
        output::error(format!(
            "`{call}` was called on another thread, and has done nothing. Call it on the main thread: in `_ready`, or \
             through `call_deferred`."
        ));
        return R::default();
    }
    runtime::with(|resolver| {
        // The engine has logged an error while the resolver was asking it something, and this call comes from a `Logger`.
        if resolver.is_busy() {
            return R::default();
        }
        body(resolver).unwrap_or_else(|reason| {
            let place = node_of(node).map(|node| format!(" on {}", resolver.host().path(node))).unwrap_or_default();
            output::error(format!("`{call}`{place} is refused: {reason}"));
            R::default()
        })
    })
}

/// Runs a call that changes a node's wiring, unless in the editor.
pub fn perform(call: &str, node: &Variant, body: impl FnOnce(&Resolver, NodeId) -> Result<(), String>) {
    answer(call, node, |resolver| if session::is_game() { body(resolver, node_of(node)?) } else { Ok(()) });
}

#[inline]
pub fn node_of(node: &Variant) -> Result<NodeId, String> {
    checked(node, "node", "Node", engine::is_node)
}

pub fn optional_node_of(node: &Variant) -> Result<Option<NodeId>, String> {
    if node.is_nil() { Ok(None) } else { node_of(node).map(Some) }
}

pub fn object_of(object: &Variant) -> Result<NodeId, String> {
    checked(object, "object", "Object", engine::exists)
}

#[inline]
fn checked(value: &Variant, role: &str, class: &str, is_right: impl FnOnce(NodeId) -> bool) -> Result<NodeId, String> {
    match id_in(value) {
        Some(id) if is_right(id) => Ok(id),
        Some(id) if !engine::exists(id) => {
            Err(format!("the {role} has been freed. Check it with `is_instance_valid` first."))
        }
        None if value.is_nil() => Err(format!("the {role} is null. Pass a `{class}`, such as `self`.")),
        _ => Err(format!("the {role} is of type `{}`. Pass a `{class}`, such as `self`.", shape_of(value))),
    }
}

pub fn defaults_of(defaults: &Variant) -> Result<Vec<(Key, DefaultValue<Variant>)>, String> {
    if defaults.is_nil() {
        return Ok(Vec::new());
    }
    let not_a_dictionary =
        |_| format!("the defaults are of type `{}`. Pass a `Dictionary` of keys and values.", shape_of(defaults));
    let default_of = |(key, value): (Variant, Variant)| {
        let key = key_of(&key)?;
        match value.try_to::<Callable>() {
            Ok(maker) if maker.is_valid() => Ok((key, DefaultValue::Lazy(value))),
            Ok(_) => {
                Err(format!("the default for `{key}` is a Callable that can't be called. Check its object and method."))
            }
            Err(_) if !value.is_nil() && is_alive(&value) => Ok((key, DefaultValue::Value(value))),
            Err(_) => {
                Err(format!("the default for `{key}` is null or freed. Give a value, or mark the variable `optional`."))
            }
        }
    };
    defaults.try_to::<AnyDictionary>().map_err(not_a_dictionary)?.iter_shared().map(default_of).collect()
}
