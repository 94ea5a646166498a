//! A host as the tree's resolver sees it: a dependent without variables, and a lender of tree exports.

use std::rc::Rc;

use godot::prelude::*;
use heirloom_core::{Accepts, Assignment, Gift, Key, NodeId, Problem, ProblemKind, Relation};

use super::host;
use crate::reflect::{Need, Plan};
use crate::runtime;
use crate::tree::{Accessor, Callbacks, GodotHost, Handle, Listener, Variable, attachments};

/// A key that modules take from the tree above their host.
#[derive(Clone)]
pub struct Ask {
    pub key: Key,
    /// Every use of it gets only a view, so a restriction allows it.
    pub view: bool,
    /// Otherwise the resolver takes it as optional, because a missing key belongs in the module check's one report.
    pub insists: bool,
}

impl Ask {
    pub fn new(key: &Key, view: bool) -> Self {
        Self { key: key.clone(), view, insists: false }
    }

    fn need(&self, host: InstanceId) -> Rc<Need> {
        Rc::new(Need {
            name: self.key.clone(),
            variable: Variable::Custom(Rc::new(Dependent(host))),
            key: self.key.clone(),
            relation: Relation::Provider,
            accepts: Accepts::Anything,
            optional: !self.insists,
            view: self.view,
            all: false,
        })
    }
}

/// Makes the host wait for these keys and load afresh, or with `None`, wait for nothing.
pub fn depend(host: InstanceId, asks: Option<Vec<Ask>>) {
    let amendment = asks.map(|asks| -> attachments::Amendment {
        Rc::new(move |plan: &mut Plan| {
            plan.always_loads = true;
            plan.needs.extend(asks.iter().map(|ask| ask.need(host)));
            plan.callbacks.listeners.push(Rc::new(Dependent(host)));
        })
    });
    attachments::attach(node(host), node(host), amendment);
}

/// Whether the key has an answer that is away for now, as a provided node is while it is out of the tree.
pub fn is_absent(host: InstanceId, ask: &Ask) -> bool {
    let Some(handle) = Handle::open(node(host)) else { return false };
    let mut plan = Plan::new(Callbacks::default());
    plan.needs.push(Ask { insists: true, ..ask.clone() }.need(host));
    let injected = runtime::with(|resolver| resolver.inject(&handle, &plan, Some(node(host))));
    injected.is_err_and(|problems| problems.iter().any(|problem| problem.kind == ProblemKind::Unavailable))
}

/// What the tree above the host answers right now.
pub fn find_above(host: InstanceId, ask: &Ask) -> Result<Option<Variant>, String> {
    let found = runtime::with(|resolver| resolver.find(Some(node(host)), &ask.key, ask.view));
    found.map(|given| given.map(|given| given.value().clone())).map_err(|problem| problem.message)
}

/// Has `provider` reserve these keys for the host, or refuse them for a reason, in place of all that it lent before.
pub fn promise(host: InstanceId, provider: InstanceId, keys: &[Key], refusal: Option<&str>) {
    runtime::with(|resolver| resolver.lend_promises(node(host), node(provider), keys, refusal));
}

/// Has `provider` give these values for the host, in place of all that it lent before.
pub fn provide(host: InstanceId, provider: InstanceId, values: impl Iterator<Item = (Key, Variant)>) {
    let gifts = values.map(|(key, value)| Gift { keys: vec![key], value }).collect();
    runtime::with(|resolver| resolver.lend(node(host), node(provider), gifts, false));
}

/// The changes take effect together, before this returns.
pub fn together(changes: impl FnOnce()) {
    runtime::with(|resolver| resolver.batch(changes));
}

/// The changes take effect when the nodes that are entering or leaving the tree have all done so.
pub fn hold(changes: impl FnOnce()) {
    runtime::with(|resolver| resolver.hold(changes));
}

pub fn is_autoload(host: &Gd<Node>) -> bool {
    let is_child_of_root = host.get_parent().is_some_and(|parent| parent.get_parent().is_none());
    is_child_of_root
        && runtime::with(|resolver| heirloom_core::Host::autoload(resolver.host(), node(host.instance_id())).is_some())
}

fn node(id: InstanceId) -> NodeId {
    NodeId(id.to_i64() as u64)
}

struct Dependent(InstanceId);

/// The host keeps no answer: it looks them all up when a run begins.
impl Accessor for Dependent {
    fn read(&self, _: &Handle) -> Option<Variant> {
        None
    }

    fn write(&self, _: &Handle, _: &Need, _: Assignment<'_, GodotHost>) -> bool {
        true
    }
}

impl Listener for Dependent {
    fn loading(&self, _: &Handle) {
        host::with_lifecycle(self.0, |lifecycle| lifecycle.loaded());
    }

    fn unloaded(&self, _: &Handle) {
        host::with_lifecycle(self.0, |lifecycle| lifecycle.unloaded());
    }

    fn failed(&self, problem: &Problem) {
        host::with_lifecycle(self.0, |lifecycle| lifecycle.refused(&problem.message));
    }
}
