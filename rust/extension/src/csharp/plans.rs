//! From what `Blueprint.cs` says of a class to its plan.

use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::{Accepts, Key, ProvideVariable, Relation, Shape};

use super::members::{NeededProperty, NodeCallbacks, ProvidedType};
use crate::classes::shape_of;
use crate::dotnet::{ask_about, keys, texts};
use crate::plan::{Callbacks, Need, Plan, Variable};
use crate::views;

/// `None` for a script in another language.
pub fn plan_of(script: &Gd<Script>) -> Option<Plan> {
    let class = ask_about(script, "Describe")?;
    let entries = |field: &str| {
        let list = class.get_or_nil(field).try_to::<VarArray>().unwrap_or_default();
        (0..).zip(list.iter_shared().filter_map(|entry| entry.try_to::<VarDictionary>().ok()).collect::<Vec<_>>())
    };
    let mut plan = Plan::new(Callbacks::default());
    plan.needs = entries("needs").map(|(index, entry)| Rc::new(need_of(index, &entry))).collect();
    plan.provides = entries("supplies").map(|(index, entry)| provided_type(index, &entry)).collect();
    plan.always_loads = class.get_or_nil("always_loads").booleanize();
    plan.bad_markers = texts(&class.get_or_nil("bad_needs"));
    plan.callbacks.bad_provides = texts(&class.get_or_nil("bad_supplies"));
    if plan.is_dependent() {
        plan.callbacks.listeners.push(Rc::new(NodeCallbacks::new()));
    }
    Some(plan)
}

fn need_of(index: i64, entry: &VarDictionary) -> Need {
    let text = |field: &str| entry.get_or_nil(field).to_string();
    let flag = |field: &str| entry.get_or_nil(field).booleanize();
    let original = views::viewed_class(&text("key"));
    let view = flag("view") || original.is_some();
    let accepts = match (entry.get("class"), entry.get("sample").map(|sample| shape_of(&sample))) {
        (Some(class), _) if !view => Accepts::Class(Key::new(&class.to_string())),
        (_, Some(Shape::Builtin(name))) => Accepts::Builtin(name),
        _ => Accepts::Anything,
    };
    let relation = match text("relation").as_str() {
        "Sibling" => Relation::Sibling,
        "Child" => Relation::Child,
        "Ancestor" => Relation::Ancestor,
        _ => Relation::Provider,
    };
    Need {
        name: Key::new(&text("name")),
        variable: Variable::Custom(Rc::new(NeededProperty { index })),
        key: Key::new(&original.unwrap_or_else(|| text("key"))),
        relation,
        accepts,
        optional: flag("optional"),
        view,
        all: flag("all"),
        live: false,
        early: false,
        path: None,
        // What a property held before may be no Variant, so C# keeps that itself.
        saves_own_value: false,
        has_setter: false,
    }
}

/// `IProvider<T>` reserves `T` until `Provided()`, which is what `manual` means.
fn provided_type(index: i64, entry: &VarDictionary) -> ProvideVariable<Variable> {
    ProvideVariable {
        name: Key::new(&entry.get_or_nil("name").to_string()),
        variable: Variable::Custom(Rc::new(ProvidedType { index })),
        keys: keys(&entry.get_or_nil("keys")),
        optional: false,
        manual: true,
        view: false,
        fallback: false,
        has_getter: true,
        path: None,
    }
}
