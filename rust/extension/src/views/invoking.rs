//! Calls through a view: const methods, and Callables in either direction.

use std::fmt;

use godot::builtin::RustCallable;
use godot::prelude::*;
use heirloom_core::views::OMITTED;

use super::class::{ConstMethod, ViewClass};
use super::const_check::{Snapshot, fingerprint};
use super::crossing::{original_of, view_of};
use super::cursor;
use super::view::HeirloomView;
use crate::engine::{self, SharedVariant, container_id, kind_of};
use crate::output;

/// Calls a const method and returns a view of its result, or reports why not.
pub fn call(target: &Variant, class: &ViewClass, name: &StringName, given: &[Variant]) -> Option<Variant> {
    let Some(method) = class.const_methods.get(name) else {
        output::error(format!(
            "can't call `{name}()` through a read-only view of {}: it is not a const method. \
             Call it on the original or, if it changes nothing, list it in `_const_methods()`.",
            class.name
        ));
        return None;
    };
    if given.iter().all(is_plain) {
        return checked(target, class, name, method, given);
    }
    match given {
        [state] if method.is_iterating && *name == "_iter_get" => {
            return checked(target, class, name, method, &[cursor::unseal(state)]);
        }
        [state] if method.is_iterating => {
            return cursor::advance(state, |state| checked(target, class, name, method, std::slice::from_ref(state)));
        }
        _ => {}
    }
    let is_omitted =
        |argument: &&Variant| kind_of(argument) == VariantType::STRING_NAME && argument.to::<StringName>() == OMITTED;
    let given = &given[..given.len() - given.iter().rev().take_while(is_omitted).count()];
    let conform = |(index, argument)| match method.parameters.get::<usize>(index) {
        Some(parameter) => parameter.conform(argument),
        None => argument,
    };
    let arguments: Vec<_> = given.iter().map(original_of).enumerate().map(conform).collect();
    let is_writable = |given: &Variant| container_id(given) != 0 && !given.call("is_read_only", &[]).booleanize();
    let lent = given.iter().zip(&arguments).filter(|(given, _)| is_writable(given));
    let lent: Vec<_> = lent.map(|it| (it, fingerprint(it.1))).collect();
    let result = checked(target, class, name, method, &arguments);
    // The method filled a copy of the caller's container, since it may have put originals in it.
    for ((given, copy), _) in lent.into_iter().filter(|((_, copy), before)| fingerprint(copy) != *before) {
        given.call("assign", &[view_of(copy)]);
    }
    result
}

/// Whether it crosses a view as it is.
fn is_plain(value: &Variant) -> bool {
    let kind = kind_of(value);
    kind.ord() < VariantType::OBJECT.ord() && kind != VariantType::STRING_NAME
}

fn checked(
    target: &Variant,
    class: &ViewClass,
    name: &StringName,
    method: &ConstMethod,
    arguments: &[Variant],
) -> Option<Variant> {
    let watched =
        (method.is_scripted && Snapshot::is_wanted(target)).then(|| target.try_to::<Gd<Object>>().ok()).flatten();
    let before = watched.map(|object| (Snapshot::before(&object, &class.stored_properties, &method.ration), object));
    let result = engine::call_method(target, name, arguments);
    for variable in
        before.into_iter().flat_map(|(it, object)| it.changes(&object, &class.stored_properties, &method.ration))
    {
        output::error(format!(
            "the const method `{name}()` of {} changed `{variable}`. \
             Make it change nothing, or take it out of `_const_methods()`.",
            class.name
        ));
    }
    match result {
        Ok(result) if is_plain(&result) => Some(result),
        Ok(result) => Some(view_of(&result)),
        Err(cause) => {
            output::error(format!("can't call `{name}()` of {} with these arguments: {cause}.", class.name));
            None
        }
    }
}

/// Calls a method through the view that is bound as the last argument, which keeps that view alive.
#[derive(PartialEq, Hash)]
struct ThroughView {
    view: InstanceId,
    method: StringName,
}

impl RustCallable for ThroughView {
    fn invoke(&mut self, arguments: &[&Variant]) -> Variant {
        let Some((view, arguments)) = arguments.split_last() else { return Variant::nil() };
        if self.method == "get_instance_id" {
            return self.view.to_variant();
        }
        let arguments = arguments.iter().map(|argument| (*argument).clone()).collect();
        view.try_to().map(|view| HeirloomView::call_method(view, self.method.clone(), arguments)).unwrap_or_default()
    }
}

impl fmt::Display for ThroughView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HeirloomView::{}", self.method)
    }
}

/// A Callable that calls the same method through a view. Nothing says what a lambda changes, so it is refused.
pub fn view_of_callable(callable: &Callable) -> Callable {
    if !callable.is_valid() {
        return Callable::invalid();
    }
    let ask = |method: &str| callable.to_variant().call(method, &[]);
    let (bound, unbound) = (ask("get_bound_arguments"), ask("get_unbound_arguments_count").to::<u32>() as usize);
    let is_method = !callable.is_custom() || bound.booleanize() || unbound > 0;
    let view = view_of(&if is_method { ask("get_object") } else { Variant::nil() });
    let (Some(id), true) = (view.object_id_unchecked(), is_method) else { return refusal() };
    let method = ask("get_method").to();
    let is_lambda = !ask("get_object").try_to::<Gd<Object>>().is_ok_and(|object| object.has_method(&method));
    if is_lambda {
        return refusal();
    }
    let through = Callable::from_custom(ThroughView { view: id, method }).bind(&[view]).bindv(&view_of(&bound).to());
    if unbound > 0 { through.unbind(unbound) } else { through }
}

fn refusal() -> Callable {
    Callable::from_sync_fn("HeirloomView::lambda", |_| {
        output::error(
            "can't call a lambda that came out of a read-only view: it might change the original. \
             Put its code in a method, and list that in `_const_methods()`.",
        );
    })
}

/// Stands for a Callable whose object was freed, and equals no other.
pub fn dead_callable() -> Callable {
    RefCounted::new_gd().callable("get_class")
}

/// A Callable for a const method to call: the caller's own, handed only views.
pub fn shield(callable: &Callable) -> Callable {
    if !callable.is_valid() {
        return callable.clone();
    }
    let callable = SharedVariant(callable.to_variant());
    Callable::from_sync_fn("HeirloomView::argument", move |arguments| {
        let arguments: VarArray = arguments.iter().map(|argument| view_of(argument)).collect();
        original_of(&callable.clone().0.to::<Callable>().callv(&arguments))
    })
}
