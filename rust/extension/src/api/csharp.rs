//! What C# asks that the `Heirloom` class has no call for.

use crate::plan::Assignment;
use godot::prelude::*;
use heirloom_core::{DefaultValue, Host, Key, KeyedValue, NeedState, NodeId, ProblemKind, Relation};

use crate::api::arguments::{answer, node_of, perform};
use crate::api::ensure;
use crate::classes::{class_named, is_alive};
use crate::csharp::members::{answer_of, fault, fault_of, leaving_problems_to_caller};
use crate::dotnet::keys;
use crate::dotnet::{self, number};
use crate::runtime::Resolver;
use crate::session;
use crate::{engine, output};

/// Used by Heirloom's C# sources. Scripts have no need of it.
#[derive(GodotClass)]
#[class(no_init, internal, base = Object)]
pub struct HeirloomCSharp;

#[godot_api]
impl HeirloomCSharp {
    /// Provides `value` under each of `answers`, its own key first.
    #[func]
    fn provide(node: Variant, value: Variant, answers: Variant) {
        perform("Provide", &node, |resolver, node| keyed(value, &answers).map(|keyed| resolver.provide(node, keyed)));
    }

    /// Fakes `value` under each of `answers`, its own key first.
    #[func]
    fn fake(node: Variant, value: Variant, answers: Variant) {
        perform("FakeDependency", &node, |resolver, node| {
            keyed(value, &answers).map(|keyed| resolver.fake(node, keyed))
        });
    }

    /// Resolves `node` afresh. C# has a default for each key in `defaults`. Outside the tree, the first problem is
    /// returned and not logged.
    #[func]
    fn depend(node: Variant, defaults: Variant) -> PackedStringArray {
        let mut thrown = PackedStringArray::new();
        perform("Depend", &node, |resolver, node| {
            let defaults = keys(&defaults).into_iter().map(|key| (key.clone(), lazy_default(node, key))).collect();
            if resolver.host().is_inside_tree(node) {
                resolver.depend(node, defaults);
                return Ok(());
            }
            leaving_problems_to_caller(node, || resolver.depend(node, defaults));
            if engine::exists(node) {
                let mut problems = resolver.inspect(node).problems.into_iter();
                if let Some(mut first) = problems.next() {
                    problems.for_each(|other| first.message += &format!("\n{other}"));
                    thrown = fault_of(&first);
                }
            }
            Ok(())
        });
        thrown
    }

    /// What the property `name` would be given right now, as an array; or why it would get nothing, as strings; or null.
    #[func]
    fn peek(node: Variant, name: GString) -> Variant {
        answer("DependOn", &node, |resolver| {
            let node = node_of(&node)?;
            Ok(session::is_game()
                .then(|| peek(resolver, node, &Key::new(&name.to_string())))
                .flatten()
                .unwrap_or_default())
        })
    }

    /// The id of the first child of the node `id` that is of the class `key`, or 0. Ids cost C# no allocation.
    #[func]
    fn component(id: i64, key: GString) -> i64 {
        answer("GetComponent", &Variant::nil(), |resolver| {
            Ok(resolver.components(dotnet::node(id), &Key::new(&key.to_string())).first().copied().map_or(0, number))
        })
    }

    /// Adds the node that `create` returns as a component of the class `key`, unless one is on its way.
    #[func]
    fn add_component(node: Variant, key: GString, create: Callable) -> Option<Gd<Node>> {
        answer("GetOrAddComponent", &node, |_| {
            // C# throws the reason for a failure.
            let create = || create.call(&[]).try_to().map_err(|_| String::new());
            Ok(ensure::add_component(node_of(&node)?, &Key::new(&key.to_string()), create).ok())
        })
    }

    /// Whether the engine, the game or a pack has a class of this name.
    #[func]
    fn is_class_name(name: GString) -> bool {
        class_named(&Key::new(&name.to_string())).is_some()
    }

    /// Logs an error about the object `id`.
    #[func]
    fn report(id: i64, message: GString) {
        answer("report", &Variant::nil(), |resolver| {
            output::error(format!("{}: {message}", resolver.host().path(dotnet::node(id))));
            Ok(())
        });
    }
}

fn keyed(value: Variant, answers: &Variant) -> Result<KeyedValue<Variant>, String> {
    if value.is_nil() || !is_alive(&value) {
        return Err("the value is null or freed. To take a value away, use `Withdraw`.".into());
    }
    Ok(KeyedValue { keys: keys(answers), value })
}

fn lazy_default(node: NodeId, key: Key) -> DefaultValue<Variant> {
    let make = move |_: &[&Variant]| dotnet::call("MakeDefault", vslice![number(node), key.name()]);
    DefaultValue::Lazy(Callable::from_sync_fn("heirloom_default", make).to_variant())
}

fn peek(resolver: &Resolver, node: NodeId, name: &Key) -> Option<Variant> {
    let plan = resolver.host().plan(node);
    let need = plan.needs.iter().find(|need| need.name == *name && need.relation == Relation::Provider)?;
    let given = resolver.find(Some(node), &need.key, need.view).ok().flatten();
    if let Some(given) = given.filter(|given| need.accepts.fits(&given.description.shape)) {
        return Some(answer_of(node, need, Assignment::Value(&given)).to_variant());
    }
    let report = resolver.inspect(node);
    let need = report.needs.iter().find(|need| need.variable == *name)?;
    let fault = match need.state {
        NeedState::Failed(_) => fault_of(report.problems.iter().find(|it| it.key.as_ref() == Some(&need.key))?),
        NeedState::Unanswered => return None,
        NeedState::Answered | NeedState::Waiting => {
            let message = format!("{}: `{name}` is read too soon, as it {}", resolver.host().path(node), need.text);
            fault(ProblemKind::Unavailable, need.key.name(), &message)
        }
    };
    Some(fault.to_variant())
}
