//! A C# object's properties, provided types and callbacks, as the resolver reaches them.

use std::cell::Cell;

use crate::plan::Assignment;
use godot::prelude::*;
use heirloom_core::{NodeId, Problem, ProblemKind};

use crate::classes::place_of;
use crate::dotnet::{self, number};
use crate::engine::Handle;
use crate::objects::node_by_id;
use crate::output;
use crate::plan::Need;
use crate::plan::{Accessor, Listener, Variable};

/// A marked property, by its place in the class's description.
pub struct NeededProperty {
    pub index: i64,
}

impl Accessor for NeededProperty {
    fn read(&self, _: &Handle) -> Option<Variant> {
        None
    }

    fn write(&self, object: &Handle, need: &Need, value: Assignment<'_>) -> bool {
        if matches!(value, Assignment::Own(_)) {
            dotnet::call("Restore", vslice![number(object.id()), self.index]);
            return true;
        }
        dotnet::call("Write", vslice![number(object.id()), self.index, answer_of(object.id(), need, value)])
            .booleanize()
    }
}

/// An `Answer` of `Answer.cs`: the value, then the node and the variable that it was read from, for `DependOn` to
/// call that provider's `Get()`.
pub fn answer_of(owner: NodeId, need: &Need, value: Assignment<'_>) -> VarArray {
    let source = match &value {
        Assignment::Value(given) if !need.view => given.provider.zip(given.variable.clone()),
        _ => None,
    };
    let (provider, variable) = source.as_ref().map_or((0, ""), |(node, name)| (number(*node), name.name()));
    varray![&*Variable::value_for(owner, need, value), provider, variable]
}

/// An `IProvider<T>`, by its place in the class's description.
pub struct ProvidedType {
    pub index: i64,
}

impl Accessor for ProvidedType {
    fn read(&self, object: &Handle) -> Option<Variant> {
        Some(dotnet::call("Read", vslice![number(object.id()), self.index])).filter(|value| !value.is_nil())
    }

    fn write(&self, _: &Handle, _: &Need, _: Assignment<'_>) -> bool {
        false
    }
}

thread_local! {
    /// The node whose `Depend()` is about to throw its problems.
    static THROWER: Cell<Option<NodeId>> = const { Cell::new(None) };
}

/// Runs `action` without logging the problems of `node`.
pub fn leaving_problems_to_caller(node: NodeId, action: impl FnOnce()) {
    let outer = THROWER.replace(Some(node));
    action();
    THROWER.set(outer);
}

/// `Loaded()`, `Unloaded()` and the `loaded` signal.
pub struct NodeCallbacks {
    signal: StringName,
}

impl NodeCallbacks {
    pub fn new() -> Self {
        NodeCallbacks { signal: "loaded".into() }
    }
}

impl Listener for NodeCallbacks {
    /// An interface can't declare a signal, so each node is given one.
    fn met(&self, node: NodeId) {
        if let Some(mut node) = node_by_id(node).filter(|node| !node.has_signal(&self.signal)) {
            node.add_user_signal(&GString::from(&self.signal));
        }
    }

    fn loading(&self, object: &Handle) {
        dotnet::call("Load", vslice![number(object.id())]);
    }

    fn loaded(&self, object: &Handle) {
        if let Some(mut node) = node_by_id(object.id()) {
            node.emit_signal(&self.signal, &[]);
        }
    }

    fn unloaded(&self, object: &Handle) {
        dotnet::call("Unload", vslice![number(object.id())]);
    }

    fn tells(&self, problem: &Problem) -> bool {
        if THROWER.get() == Some(problem.node) {
            return true;
        }
        if problem.kind == ProblemKind::BadMarker {
            return false;
        }
        let advice = dotnet::call("Advise", vslice![number(problem.node), fault_of(problem)]);
        let Ok(message) = advice.try_to::<GString>() else { return false };
        let place = place_of(problem.node, problem.variable.as_ref());
        if problem.kind == ProblemKind::Stall {
            output::warning_at(place, message)
        } else {
            output::error_at(place, message)
        }
        true
    }
}

/// A `Fault` of `Fault.cs`.
pub fn fault_of(problem: &Problem) -> PackedStringArray {
    let key = problem.key.as_ref().map_or("", |key| key.name());
    fault(problem.kind, key, &problem.to_string())
}

pub fn fault(kind: ProblemKind, key: &str, message: &str) -> PackedStringArray {
    [&format!("{kind:?}"), key, message].into_iter().map(GString::from).collect()
}
