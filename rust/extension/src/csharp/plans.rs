//! From what `Blueprint.cs` says of a class to its plan.

use std::rc::Rc;

use godot::prelude::*;
use heirloom_core::{Accepts, Key, Relation, Shape, Supply};

use super::members::{NeededProperty, NodeCallbacks, ProvidedType};
use super::{keys, texts};
use crate::reflect::{Need, Plan, shape_of};
use crate::tree::{Callbacks, Variable};
use crate::views;

pub fn plan_of(class: &VarDictionary) -> Plan {
    let entries = |field: &str| {
        let list = class.get_or_nil(field).try_to::<VarArray>().unwrap_or_default();
        (0..).zip(list.iter_shared().filter_map(|entry| entry.try_to::<VarDictionary>().ok()).collect::<Vec<_>>())
    };
    let mut plan = Plan::new(Callbacks::default());
    plan.needs = entries("needs").map(|(index, entry)| Rc::new(need_of(index, &entry))).collect();
    plan.supplies = entries("supplies").map(|(index, entry)| supply_of(index, &entry)).collect();
    plan.always_loads = class.get_or_nil("always_loads").booleanize();
    plan.bad_markers = texts(&class.get_or_nil("bad_needs"));
    plan.callbacks.bad_supplies = texts(&class.get_or_nil("bad_supplies"));
    if plan.is_dependent() {
        plan.callbacks.listeners.push(Rc::new(NodeCallbacks::new()));
    }
    plan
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
    }
}

/// `IProvider<T>` reserves `T` until `Provided()`, which is what `manual` means.
fn supply_of(index: i64, entry: &VarDictionary) -> Supply<Variable> {
    Supply {
        name: Key::new(&entry.get_or_nil("name").to_string()),
        variable: Variable::Custom(Rc::new(ProvidedType { index })),
        keys: keys(&entry.get_or_nil("keys")),
        optional: false,
        manual: true,
        view: false,
        fallback: false,
    }
}
