//! Each script's plan, for as long as the script is as it was.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::{Declared, IdMap, NodeId, make_room};

use crate::classes::{ScriptInfo, name_of, script_info};
use crate::engine::{self, Handle};
use crate::gdscript::{self, ScriptVariable, declared_by_value};
use crate::objects::by_id;
use crate::plan::Plan;
use crate::{csharp, output, session};

#[derive(Default)]
struct Plans {
    empty: Option<Rc<Plan>>,
    by_script: IdMap<(Rc<ScriptInfo>, Rc<Plan>)>,
}

thread_local! {
    static PLANS: ManuallyDrop<RefCell<Plans>> = ManuallyDrop::default();
}

pub fn empty_plan() -> Rc<Plan> {
    PLANS.with(|it| Rc::clone(it.borrow_mut().empty.get_or_insert_with(|| Rc::new(gdscript::scriptless_plan()))))
}

pub fn clear() {
    drop(PLANS.with(|plans| plans.take()));
}

/// Reads a script's markers, in either language, and logs nothing. `container_type` is asked for the full type of each array
/// or dictionary in GDScript.
pub fn make_plan(script: &Gd<Script>, container_type: &dyn Fn(&ScriptVariable) -> Option<Declared>) -> Plan {
    csharp::plan_of(script).unwrap_or_else(|| gdscript::plan_of(script, container_type))
}

/// The plan of `script`, of which `object` is an instance.
#[inline]
pub fn plan_for(object: NodeId, script: NodeId) -> Rc<Plan> {
    let plan = known_plan(script).or_else(|| learn(object, script)).unwrap_or_else(empty_plan);
    plan.callbacks.meet(object);
    plan
}

#[inline]
fn known_plan(script: NodeId) -> Option<Rc<Plan>> {
    PLANS.with(|it| it.borrow().by_script.get(&script).filter(|(info, _)| info.is_current()).map(|it| Rc::clone(&it.1)))
}

#[cold]
fn learn(object: NodeId, id: NodeId) -> Option<Rc<Plan>> {
    let (sample, script, info) = (Handle::open(object)?, by_id::<Script>(id)?, script_info(id)?);
    let plan =
        Rc::new(make_plan(&script, &|variable| declared_by_value(&sample.get(&StringName::from(&variable.name)))));
    // Making it may have run a getter, which may have come here first.
    if let Some(known) = known_plan(id) {
        return Some(known);
    }
    if session::is_game() {
        PLANS.with(|plans| {
            let plans = &mut plans.borrow_mut().by_script;
            make_room(plans, |script, _| engine::exists(*script));
            plans.insert(id, (info, Rc::clone(&plan)));
        });
        for reason in &plan.callbacks.bad_provides {
            output::error_at(plan.callbacks.place_of_refusal(object, reason), format!("{}: {reason}", name_of(object)));
        }
    }
    Some(plan)
}
