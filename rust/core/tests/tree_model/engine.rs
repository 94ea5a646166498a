//! A tree in memory that fires events in the order that Godot does. What Godot really does is tested in Godot.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

use heirloom_core::*;
use rand::SeedableRng;
use rand::rngs::SmallRng;

pub const ROOT: NodeId = NodeId(1);

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Rc<usize>),
    Node(NodeId),
    Nodes(Vec<NodeId>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Offered {
    Reserved,
    /// A value, and when it was provided.
    Value(Value, usize),
}

pub struct Node {
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub class: Key,
    pub plan: Rc<Plan<Engine>>,
    pub inside: bool,
    pub ready: bool,
    /// Its children are being walked, or it is in a callback of the engine's.
    pub blocked: u32,
    pub left_at: usize,
    pub variables: BTreeMap<usize, Value>,
    pub offers: BTreeMap<String, Offered>,
    pub active: bool,
    pub suspended: bool,
    /// The link of a chain that it provides when it loads.
    pub passes_on: Option<usize>,
}

#[derive(Default)]
pub struct Engine {
    pub nodes: RefCell<BTreeMap<NodeId, Node>>,
    pub world: OnceCell<Weak<World>>,
    /// How many more callbacks may perform an operation of their own.
    pub meddling: Cell<u32>,
    pub loads: Cell<usize>,
    pub numbers: RefCell<Vec<Weak<usize>>>,
    problems: RefCell<Vec<Problem>>,
    watches: RefCell<BTreeSet<(NodeId, &'static str)>>,
}

pub struct World {
    pub resolver: Resolver<Engine>,
    pub random: RefCell<SmallRng>,
    pub clock: Cell<usize>,
    depth: Cell<usize>,
}

impl Engine {
    pub fn node(&self, id: NodeId) -> Option<RefMut<'_, Node>> {
        RefMut::filter_map(self.nodes.borrow_mut(), |nodes| nodes.get_mut(&id)).ok()
    }

    pub fn values_held(&self) -> usize {
        self.numbers.borrow().iter().filter(|number| number.strong_count() > 0).count()
    }

    pub fn problems(world: &World) -> Vec<Problem> {
        world.resolver.host().problems.take()
    }

    fn world(&self) -> Rc<World> {
        self.world.get().and_then(Weak::upgrade).unwrap()
    }
}

impl World {
    pub fn new(seed: u64) -> Rc<Self> {
        let (resolver, random) = (Resolver::new(Engine::default()), RefCell::new(SmallRng::seed_from_u64(seed)));
        let world = Rc::new(World { resolver, random, clock: Cell::new(0), depth: Cell::new(0) });
        world.resolver.host().world.get_or_init(|| Rc::downgrade(&world));
        world.create("Root", Plan::new(()));
        world.enter(ROOT);
        world.get_ready(ROOT);
        world.resolver.tree_changed(StackDepth(0));
        world
    }

    pub fn node(&self, id: NodeId) -> RefMut<'_, Node> {
        self.resolver.host().node(id).unwrap()
    }

    pub fn tick(&self) -> usize {
        self.clock.replace(self.clock.get() + 1) + 1
    }

    pub fn create(&self, class: &str, plan: impl Into<Rc<Plan<Engine>>>) -> NodeId {
        let id = NodeId(self.tick() as u64);
        let node = Node {
            parent: None,
            children: Vec::new(),
            class: class.into(),
            plan: plan.into(),
            inside: false,
            ready: false,
            blocked: 0,
            left_at: 0,
            variables: BTreeMap::new(),
            offers: BTreeMap::new(),
            active: false,
            suspended: false,
            passes_on: None,
        };
        self.resolver.host().nodes.borrow_mut().insert(id, node);
        id
    }

    /// Runs `step` one stack frame deeper, with `id` unable to change.
    fn within(&self, id: NodeId, step: impl FnOnce()) {
        self.depth.set(self.depth.get() + 1);
        self.node(id).blocked += 1;
        step();
        self.node(id).blocked -= 1;
        self.depth.set(self.depth.get() - 1);
    }

    fn depth(&self) -> StackDepth {
        StackDepth(self.depth.get())
    }

    /// A script's callback, whose frames are bigger than the engine's.
    pub fn callback(&self) {
        self.depth.set(self.depth.get() + 3);
        self.meddle();
        self.depth.set(self.depth.get() - 3);
    }

    pub fn add_child(&self, parent: NodeId, child: NodeId) {
        self.node(parent).children.push(child);
        self.node(child).parent = Some(parent);
        if self.node(parent).inside {
            self.enter(child);
            if self.node(parent).ready {
                self.get_ready(child);
            }
            self.resolver.tree_changed(self.depth());
            self.order_changed(parent);
        }
    }

    fn enter(&self, id: NodeId) {
        self.within(id, || {
            self.node(id).inside = true;
            let (parent, plan) = (self.resolver.host().parent(id), self.resolver.host().plan(id));
            self.resolver.node_added(id, parent, Some(plan), self.depth());
            self.resolver.host().children(id).into_iter().for_each(|child| self.enter(child));
        });
    }

    fn get_ready(&self, id: NodeId) {
        self.within(id, || {
            self.resolver.host().children(id).into_iter().for_each(|child| self.get_ready(child));
            self.node(id).ready = true;
            self.callback();
        });
    }

    pub fn remove(&self, child: NodeId) {
        let Some(parent) = self.resolver.host().parent(child) else { return };
        let mut left = Vec::new();
        if self.node(child).inside {
            self.within(parent, || self.exit(child, &mut left));
        }
        left.retain(|node| self.resolver.host().node(*node).is_some());
        self.node(parent).children.retain(|other| *other != child);
        self.node(child).parent = None;
        left.push(parent);
        left.iter().for_each(|node| self.node(*node).blocked += 1);
        self.order_changed(parent);
        for node in &left {
            if self.resolver.host().watches.borrow_mut().remove(&(*node, "exited")) {
                self.resolver.node_exited();
            }
        }
        left.iter().for_each(|node| self.node(*node).blocked -= 1);
    }

    fn exit(&self, id: NodeId, left: &mut Vec<NodeId>) {
        self.within(id, || {
            self.resolver.host().children(id).into_iter().rev().for_each(|child| self.exit(child, left));
            if self.is_watched(id, "exiting") {
                self.resolver.node_exiting(id);
            }
            self.resolver.node_removed(id, self.depth());
            self.resolver.tree_changed(self.depth());
            let (now, mut node) = (self.tick(), self.node(id));
            (node.inside, node.ready, node.left_at) = (false, false, now);
            left.push(id);
        });
    }

    pub fn free(&self, id: NodeId) {
        self.remove(id);
        self.resolver.host().children(id).into_iter().for_each(|child| self.free(child));
        self.resolver.host().nodes.borrow_mut().remove(&id);
        if self.is_watched(id, "free") {
            self.resolver.node_freed(id);
        }
    }

    pub fn reverse_children(&self, id: NodeId) {
        self.node(id).children.reverse();
        self.resolver.tree_changed(self.depth());
        self.order_changed(id);
    }

    fn order_changed(&self, id: NodeId) {
        if self.is_watched(id, "order") {
            self.resolver.children_reordered(id);
        }
    }

    fn is_watched(&self, id: NodeId, event: &'static str) -> bool {
        self.resolver.host().watches.borrow().contains(&(id, event))
    }
}

impl Host for Engine {
    type Value = Value;
    type Variable = usize;
    type Callbacks = ();
    type Handle = NodeId;

    fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node)?.parent
    }
    fn children(&self, node: NodeId) -> Vec<NodeId> {
        self.node(node).map(|node| node.children.clone()).unwrap_or_default()
    }
    fn index(&self, node: NodeId) -> usize {
        self.children(self.parent(node).unwrap()).iter().position(|child| *child == node).unwrap()
    }
    fn class(&self, node: NodeId) -> Class {
        Class::new(self.node(node).map(|node| node.class.clone()).into_iter().collect(), ["Node".into()])
    }
    fn path(&self, node: NodeId) -> String {
        node.0.to_string()
    }
    fn is_inside_tree(&self, node: NodeId) -> bool {
        self.node(node).is_some_and(|node| node.inside)
    }
    fn is_ready(&self, node: NodeId) -> bool {
        self.node(node).is_some_and(|node| node.ready)
    }
    fn autoload(&self, _: NodeId) -> Option<Autoload> {
        None
    }
    fn value_of(&self, node: NodeId) -> Value {
        Value::Node(node)
    }
    fn same(&self, a: &Value, b: &Value) -> bool {
        a == b
    }
    fn is_alive(&self, value: &Value) -> bool {
        !matches!(value, Value::Node(node) if self.node(*node).is_none())
    }
    fn now(&self) -> f64 {
        0.0
    }
    fn hears_unloading(&self, _: &Plan<Self>) -> bool {
        true
    }
    fn watch_free(&self, node: NodeId) {
        self.watches.borrow_mut().insert((node, "free"));
    }
    fn watch_exiting(&self, node: NodeId) {
        self.watches.borrow_mut().insert((node, "exiting"));
    }
    fn watch_exited(&self, node: NodeId) {
        self.watches.borrow_mut().insert((node, "exited"));
    }
    fn watch_order(&self, node: NodeId) {
        self.watches.borrow_mut().insert((node, "order"));
    }
    fn plan(&self, node: NodeId) -> Rc<Plan<Self>> {
        Rc::clone(&self.node(node).unwrap().plan)
    }
    fn describe(&self, value: &Value) -> Option<Description> {
        let node = if let Value::Node(node) = value { Some(*node) } else { None };
        Some(Description { shape: Shape::Unknown, node, mortal: node.is_some(), shared: true })
    }
    fn view(&self, value: &Value) -> Value {
        value.clone()
    }
    fn open(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).map(|_| node)
    }
    fn read(&self, node: &NodeId, variable: &usize) -> Option<Value> {
        self.node(*node)?.variables.get(variable).cloned()
    }
    fn write(&self, node: &NodeId, need: &Need<usize>, value: Assignment<'_, Self>) -> bool {
        let value = match value {
            Assignment::Given(given) => Some(given.value().clone()),
            Assignment::Component(node) => Some(Value::Node(node)),
            Assignment::Components(nodes) => Some(Value::Nodes(nodes.to_vec())),
            Assignment::Original(original) => original.cloned(),
        };
        let variables = &mut self.node(*node).unwrap().variables;
        variables.remove(&need.variable);
        variables.extend(value.map(|value| (need.variable, value)));
        true
    }
    fn call_loaded(&self, id: &NodeId, _: &Plan<Self>) {
        let mut node = self.node(*id).unwrap();
        assert!(!std::mem::replace(&mut node.active, true), "{id:?} loads twice in a row");
        assert!(node.inside && node.ready && !node.suspended, "{id:?} loads when it can't");
        let link = node.passes_on;
        drop(node);
        self.loads.set(self.loads.get() + 1);
        link.inspect(|link| self.world().provide_link(*link));
        self.world().callback();
    }
    fn emit_loaded(&self, _: &NodeId, _: &Plan<Self>) {}
    fn call_unloaded(&self, id: &NodeId, _: &Plan<Self>) {
        assert!(std::mem::take(&mut self.node(*id).unwrap().active), "{id:?} unloads without loading");
        self.world().callback();
    }
    fn make_default(&self, _: NodeId, maker: &Value) -> Option<Value> {
        Some(maker.clone())
    }
    fn end_wait(&self, _: &Value) {}
    fn suspend(&self, node: NodeId) -> u8 {
        assert!(!std::mem::replace(&mut self.node(node).unwrap().suspended, true), "{node:?} is suspended twice");
        1
    }
    fn resume(&self, node: NodeId, _: u8) {
        self.node(node).unwrap().suspended = false;
    }
    fn report(&self, problem: &Problem, _: &Plan<Self>) {
        self.problems.borrow_mut().push(problem.clone());
    }
}
