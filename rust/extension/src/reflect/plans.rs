//! From a script's markers to its plan.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::{Declared, Host, Key, Marked, Marker, NodeId, Relation};

use super::scripts::{self, script_by_id};
use super::{Plan, ScriptVariable, class_of_script, declared_by_value};
use crate::tree::{Callbacks, Handle, has_plain_signal};
use crate::{output, raw, runtime};

thread_local! {
    static EMPTY: ManuallyDrop<RefCell<Option<Rc<Plan>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

pub fn empty_plan() -> Rc<Plan> {
    EMPTY.with(|empty| Rc::clone(empty.borrow_mut().get_or_insert_with(|| Rc::new(Plan::new(scriptless_callbacks())))))
}

pub fn clear() {
    drop(EMPTY.with(|empty| empty.take()));
}

/// The plan of `script`, of which `object` is an instance.
#[inline]
pub fn plan_for(object: NodeId, script: NodeId) -> Rc<Plan> {
    let Some(info) = scripts::info(script) else { return empty_plan() };
    let plan = match info.plan.get() {
        Some(plan) => Rc::clone(plan),
        None => {
            // Making it may run a getter, which may come back here, so the cell isn't held meanwhile.
            let plan = first_plan(object, script);
            Rc::clone(info.plan.get_or_init(|| plan))
        }
    };
    plan.callbacks.meet(object);
    plan
}

#[cold]
fn first_plan(object: NodeId, script: NodeId) -> Rc<Plan> {
    let (Some(sample), Some(script)) = (Handle::open(object), script_by_id(script)) else { return empty_plan() };
    let container_type = |variable: &ScriptVariable| {
        declared_by_value(&raw::get_property(&sample.object, &StringName::from(&variable.name)))
    };
    let plan = make_plan(&script, &container_type);
    for reason in plan.callbacks.bad_supplies.iter().filter(|_| runtime::is_game()) {
        output::error(format!("{}: {reason}", runtime::with(|resolver| resolver.host().path(object))));
    }
    Rc::new(plan)
}

/// Reads a script's markers, and logs nothing. `container_type` is asked for the full type of each array or dictionary.
pub fn make_plan(script: &Gd<Script>, container_type: &dyn Fn(&ScriptVariable) -> Option<Declared>) -> Plan {
    if let Some(plan) = crate::csharp::plan(script) {
        return plan;
    }
    let mut plan = Plan::new(callbacks_of(script));
    let component = Key::new("HeirloomComponent");
    let is_component = class_of_script(script).is_a(&component);
    for variable in ScriptVariable::all(script) {
        let is_sibling = || {
            let class = variable.class().filter(|class| class.is_a(&component) && *class.key() != component);
            class.is_some() && !variable.is_exported() && !variable.name.starts_with('_')
        };
        let implied = || (is_component && is_sibling()).then_some(Marker::Need(Relation::Sibling));
        let Some(marker) = variable.marker.or_else(implied) else { continue };
        let declared =
            variable.declared(|variable| if marker == Marker::Provide { None } else { container_type(variable) });
        match variable.read_as(marker, &variable.options, declared) {
            Ok(Marked::Need(need)) => plan.needs.push(Rc::new(need)),
            Ok(Marked::Supply(supply)) => plan.supplies.push(supply),
            Err(reason) => {
                let path = script.get_path();
                let reason = if path.is_empty() { reason } else { format!("in {path}, {reason}") };
                let bad =
                    if marker == Marker::Provide { &mut plan.callbacks.bad_supplies } else { &mut plan.bad_markers };
                bad.push(reason);
            }
        }
    }
    plan
}

fn callbacks_of(script: &Gd<Script>) -> Callbacks {
    let methods = script.get_script_method_list();
    let has_method = |name: &&str| methods.iter_shared().any(|method| method.get_or_nil("name").to_string() == *name);
    let has_signal = |name: &&str| has_plain_signal(&script.get_script_signal_list(), name);
    Callbacks {
        loaded: Some("_loaded").filter(has_method).map(StringName::from),
        unloaded: Some("_unloaded").filter(has_method).map(StringName::from),
        signal: Some("loaded").filter(has_signal).map(StringName::from),
        ..scriptless_callbacks()
    }
}

fn scriptless_callbacks() -> Callbacks {
    Callbacks { user_signal: Some("loaded".into()), ..Callbacks::default() }
}
