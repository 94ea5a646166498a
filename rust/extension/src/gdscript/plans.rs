//! From a script's markers to its plan.

use std::cell::LazyCell;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::{Declared, Key, Marked, Marker, Relation};

use super::accessors::Accessors;
use super::variables::ScriptVariable;
use crate::classes::{class_of_script, has_plain_signal, methods_of};
use crate::objects::id_of;
use crate::plan::{Callbacks, Plan};

pub fn scriptless_plan() -> Plan {
    Plan::new(Callbacks { user_signal: Some("loaded".into()), ..Callbacks::default() })
}

/// Reads a script's markers, and logs nothing. `container_type` is asked for the full type of each array or dictionary.
pub fn plan_of(script: &Gd<Script>, container_type: &dyn Fn(&ScriptVariable) -> Option<Declared>) -> Plan {
    let mut plan = Plan::new(callbacks_of(script));
    plan.has_first_loaded = plan.callbacks.first_loaded.is_some();
    let component = Key::new("HeirloomComponent");
    let is_component = class_of_script(script).is_a(&component);
    let accessors = LazyCell::new(|| Accessors::of(script));
    for variable in ScriptVariable::all(script) {
        let is_sibling = || {
            let class = variable.class().filter(|class| class.is_a(&component) && *class.key() != component);
            class.is_some() && !variable.is_exported() && !variable.name.starts_with('_')
        };
        let implied = || (is_component && is_sibling()).then_some(Marker::Need(Relation::Sibling));
        let Some(marker) = variable.marker.or_else(implied) else { continue };
        let declared =
            variable.declared(|variable| if marker == Marker::Provide { None } else { container_type(variable) });
        match variable.read_as(marker, &variable.options, declared, &accessors) {
            Ok(Marked::Need(need)) => plan.needs.push(Rc::new(need)),
            Ok(Marked::Provide(variable)) => plan.provides.push(variable),
            Err(reason) => {
                let path = script.get_path();
                let reason = if path.is_empty() { reason } else { format!("in {path}, {reason}") };
                plan.callbacks.refused.push((reason.clone(), Key::new(&variable.name)));
                let bad =
                    if marker == Marker::Provide { &mut plan.callbacks.bad_provides } else { &mut plan.bad_markers };
                bad.push(reason);
            }
        }
    }
    plan
}

fn callbacks_of(script: &Gd<Script>) -> Callbacks {
    let methods = methods_of(script);
    let has_method = |name: &&str| methods.iter().any(|method| method.name == *name);
    let has_signal = |name: &&str| has_plain_signal(&script.get_script_signal_list(), name);
    Callbacks {
        script: Some(id_of(script)),
        first_loaded: Some("_first_loaded").filter(has_method).map(StringName::from),
        loaded: Some("_loaded").filter(has_method).map(StringName::from),
        unloaded: Some("_unloaded").filter(has_method).map(StringName::from),
        signal: Some("loaded").filter(has_signal).map(StringName::from),
        ..scriptless_plan().callbacks
    }
}
