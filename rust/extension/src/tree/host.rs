//! The resolver's questions and requests, answered by the engine.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use godot::classes::object::ConnectFlags;
use godot::global::is_same;
use godot::prelude::*;
use heirloom_core::{Assignment, Autoload, Class, Description, Host, Key, NodeId, Problem};
use rustc_hash::FxHashSet;

use super::{Callbacks, Handle, Variable, attachments, autoloads, node_by_id, path_of, processing};
use crate::raw::{self, RawObject};
use crate::reflect::{self, Need, Plan};
use crate::{output, runtime, views};

pub struct GodotHost {
    began: Instant,
    /// The nodes whose `child_order_changed` is connected.
    ordered: RefCell<FxHashSet<NodeId>>,
    /// The nodes whose `script_changed` is connected.
    scripted: RefCell<FxHashSet<NodeId>>,
}

impl GodotHost {
    /// The signal of the object that `until_loaded` awaits.
    pub const WAITER_SIGNAL: &str = "loaded";

    pub fn new() -> Self {
        GodotHost { began: Instant::now(), ordered: RefCell::default(), scripted: RefCell::default() }
    }

    pub fn forget(&self, node: NodeId) {
        self.ordered.borrow_mut().remove(&node);
        self.scripted.borrow_mut().remove(&node);
    }
}

/// A node that has left the tree may emit its signals on any thread.
fn on_main_thread(name: &'static str, action: impl Fn(&runtime::Resolver) + Send + Sync + 'static) -> Callable {
    Callable::from_sync_fn(name, move |_| {
        if runtime::is_game() && runtime::is_main_thread() {
            runtime::with(&action);
        }
    })
}

fn connect_once(
    connected: &RefCell<FxHashSet<NodeId>>,
    id: NodeId,
    signal: &str,
    event: fn(&runtime::Resolver, NodeId),
) {
    if connected.borrow_mut().insert(id)
        && let Some(mut node) = node_by_id(id)
    {
        raw::watch_free(id);
        node.connect(signal, &on_main_thread("heirloom_watch", move |resolver| event(resolver, id)));
    }
}

impl Host for GodotHost {
    type Value = Variant;
    type Variable = Variable;
    type Callbacks = Callbacks;
    type Handle = Handle;

    fn parent(&self, node: NodeId) -> Option<NodeId> {
        RawObject::with(node, |node| node.parent_id())??
    }

    fn children(&self, node: NodeId) -> Vec<NodeId> {
        let Some(node) = node_by_id(node) else { return Vec::new() };
        node.get_children_ex().include_internal(true).done().iter_shared().map(|child| super::id_of(&child)).collect()
    }

    #[inline]
    fn child_count(&self, node: NodeId) -> usize {
        RawObject::with(node, |node| node.child_count()).unwrap_or(0)
    }

    fn is_doomed(&self, node: NodeId) -> bool {
        node_by_id(node).is_some_and(|node| node.is_queued_for_deletion())
    }

    fn index(&self, node: NodeId) -> usize {
        node_by_id(node).map_or(0, |node| node.get_index_ex().include_internal(true).done() as usize)
    }

    fn class(&self, node: NodeId) -> Class {
        reflect::class_by_id(node)
    }

    fn class_named(&self, key: &Key) -> Option<Class> {
        reflect::class_named(key)
    }

    fn path(&self, id: NodeId) -> String {
        match node_by_id(id) {
            Some(node) => path_of(&node),
            None if id.0 == 0 => "the autoloads".into(),
            None => RawObject::with(id, |_| ())
                .map_or_else(|| "a freed node".into(), |()| format!("<{}>", self.class(id).key())),
        }
    }

    fn is_inside_tree(&self, node: NodeId) -> bool {
        node_by_id(node).is_some_and(|node| node.is_inside_tree())
    }

    fn is_ready(&self, node: NodeId) -> bool {
        node_by_id(node).is_some_and(|node| node.is_node_ready())
    }

    fn autoload(&self, node: NodeId) -> Option<Autoload> {
        autoloads::autoload(&node_by_id(node)?)
    }

    fn value_of(&self, node: NodeId) -> Variant {
        RawObject::with(node, |node| node.to_variant()).unwrap_or_default()
    }

    fn same(&self, a: &Variant, b: &Variant) -> bool {
        is_same(a, b)
    }

    fn is_alive(&self, value: &Variant) -> bool {
        reflect::is_alive(value)
    }

    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn watch_free(&self, node: NodeId) {
        raw::watch_free(node);
    }

    fn watch_ready(&self, id: NodeId) {
        if let Some(mut node) = node_by_id(id) {
            let callable = on_main_thread("heirloom_ready", move |resolver| resolver.node_ready(id));
            node.connect_flags("ready", &callable, ConnectFlags::ONE_SHOT);
        }
    }

    fn watch_exiting(&self, id: NodeId) {
        if let Some(mut node) = node_by_id(id) {
            node.connect(
                "tree_exiting",
                &on_main_thread("heirloom_exiting", move |resolver| resolver.node_exiting(id)),
            );
        }
    }

    fn watch_exited(&self, id: NodeId) {
        if let Some(mut node) = node_by_id(id) {
            let callable = on_main_thread("heirloom_exited", |resolver| resolver.node_exited());
            node.connect_flags("tree_exited", &callable, ConnectFlags::ONE_SHOT);
        }
    }

    #[inline]
    fn hears_unloading(&self, plan: &Plan) -> bool {
        plan.callbacks.unloaded.is_some() || !plan.callbacks.listeners.is_empty()
    }

    fn watch_order(&self, id: NodeId) {
        connect_once(&self.ordered, id, "child_order_changed", runtime::Resolver::children_reordered);
    }

    fn watch_script(&self, id: NodeId) {
        connect_once(&self.scripted, id, "script_changed", runtime::Resolver::script_changed);
    }

    fn plan(&self, node: NodeId) -> Rc<Plan> {
        let plan =
            RawObject::with(node, |node| node.script_id()).flatten().map(|script| reflect::plan_for(node, script));
        attachments::amend(node, plan).unwrap_or_else(reflect::empty_plan)
    }

    fn describe(&self, value: &Variant) -> Option<Description> {
        reflect::describe(value)
    }

    fn view(&self, value: &Variant) -> Variant {
        views::view_of(value)
    }

    #[inline]
    fn open(&self, node: NodeId) -> Option<Handle> {
        Handle::open(node)
    }

    #[inline]
    fn read(&self, object: &Handle, variable: &Variable) -> Option<Variant> {
        variable.read(object)
    }

    #[inline]
    fn write(&self, object: &Handle, need: &Need, value: Assignment<'_, Self>) -> bool {
        need.variable.write(object, need, value)
    }

    #[inline]
    fn call_loaded(&self, object: &Handle, plan: &Plan) {
        plan.callbacks.call_loaded(object);
    }

    #[inline]
    fn emit_loaded(&self, object: &Handle, plan: &Plan) {
        plan.callbacks.emit_loaded(object);
    }

    fn call_unloaded(&self, object: &Handle, plan: &Plan) {
        plan.callbacks.call_unloaded(object);
    }

    fn make_default(&self, node: NodeId, maker: &Variant) -> Option<Variant> {
        let value = maker.try_to::<Callable>().ok().filter(Callable::is_valid)?.call(&[]);
        if reflect::describe(&value).is_some_and(|value| value.shape.to_string() == "GDScriptFunctionState") {
            output::error(format!(
                "{}: a default awaits, but must return at once. Reserve the key instead.",
                self.path(node)
            ));
            return None;
        }
        Some(value)
    }

    fn end_wait(&self, waiter: &Variant) {
        if let Ok(mut waiter) = waiter.try_to::<Gd<RefCounted>>() {
            waiter.emit_signal(Self::WAITER_SIGNAL, &[]);
        }
    }

    fn suspend(&self, node: NodeId) -> u8 {
        node_by_id(node).map_or(0, |mut node| processing::suspend(&mut node))
    }

    fn resume(&self, node: NodeId, suspended: u8) {
        if let Some(mut node) = node_by_id(node) {
            processing::resume(&mut node, suspended);
        }
    }

    fn report(&self, problem: &Problem, plan: &Plan) {
        plan.callbacks.report(problem);
    }
}
