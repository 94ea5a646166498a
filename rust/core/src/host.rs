//! What the resolver asks of an engine.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::{Class, Given, Key, Need, Plan, Problem, Shape};

/// A node's identity, never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u64);

impl Hash for NodeId {
    fn hash<S: Hasher>(&self, state: &mut S) {
        state.write_u64(self.0);
    }
}

/// How deep the call stack was when a tree event fired, in any unit that grows with nesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StackDepth(pub usize);

pub struct Autoload {
    /// Its place in the project's order.
    pub rank: usize,
    pub name: Key,
}

/// What the resolver must know of a value.
#[derive(Clone, Debug)]
pub struct Description {
    pub shape: Shape,
    /// The value is this node.
    pub node: Option<NodeId>,
    /// The value can be freed while it is held.
    pub mortal: bool,
    /// The value has an identity: it is an object or a container.
    pub shared: bool,
}

/// What to put in a variable.
pub enum Assignment<'a, H: Host> {
    Given(&'a Given<H>),
    Component(NodeId),
    Components(&'a [NodeId]),
    /// What the variable held before it was injected; `None` is null.
    Original(Option<&'a H::Value>),
}

/// An engine, as the resolver sees it. Every method must tolerate a node that has been freed.
///
/// *Facts* are asked while the resolver's state is borrowed, so they must not run user code. *Actions* are called with
/// nothing borrowed, and may do anything, including calling the resolver.
pub trait Host: Sized {
    type Value: Clone;
    /// The means of reading and writing one variable.
    type Variable;
    /// Which callbacks a plan's nodes have.
    type Callbacks;
    /// An object whose variables and callbacks are about to be used.
    type Handle;

    // Facts.

    fn parent(&self, node: NodeId) -> Option<NodeId>;
    /// In tree order, internal ones included.
    fn children(&self, node: NodeId) -> Vec<NodeId>;
    fn child_count(&self, node: NodeId) -> usize {
        self.children(node).len()
    }
    /// Whether the node is queued for deletion.
    fn is_doomed(&self, _node: NodeId) -> bool {
        false
    }
    /// The node's place among [`children`](Self::children).
    fn index(&self, node: NodeId) -> usize;
    fn class(&self, node: NodeId) -> Class;
    /// The class that a key names, if it names one. Only errors use it.
    fn class_named(&self, _key: &Key) -> Option<Class> {
        None
    }
    fn path(&self, node: NodeId) -> String;
    fn is_inside_tree(&self, node: NodeId) -> bool;
    /// Whether the node's `_ready` has begun.
    fn is_ready(&self, node: NodeId) -> bool;
    /// Asked of the root's children only.
    fn autoload(&self, node: NodeId) -> Option<Autoload>;
    /// The node as a value.
    fn value_of(&self, node: NodeId) -> Self::Value;
    /// Identity for objects and containers, equality for the rest.
    fn same(&self, a: &Self::Value, b: &Self::Value) -> bool;
    fn is_alive(&self, value: &Self::Value) -> bool;
    /// Real time, in seconds from any fixed moment.
    fn now(&self) -> f64;
    /// Whether [`call_unloaded`](Self::call_unloaded) would do anything.
    fn hears_unloading(&self, _plan: &Plan<Self>) -> bool {
        false
    }

    // Requests for events, which are also made with the state borrowed. A tree that never changes needs none.

    /// Asks for a call of `Resolver::node_freed`.
    fn watch_free(&self, _node: NodeId) {}
    /// Asks for one call of `Resolver::node_ready`, after the node's `_ready`.
    fn watch_ready(&self, _node: NodeId) {}
    /// Asks for a call of `Resolver::node_exiting` after each `_exit_tree` of the node.
    fn watch_exiting(&self, _node: NodeId) {}
    /// Asks for one call of `Resolver::node_exited`, when the removal that is taking the node has ended.
    fn watch_exited(&self, _node: NodeId) {}
    /// Asks for calls of `Resolver::children_reordered`. May be asked again.
    fn watch_order(&self, _node: NodeId) {}
    /// Asks for calls of `Resolver::script_changed`. May be asked again.
    fn watch_script(&self, _node: NodeId) {}

    // Actions.

    fn plan(&self, node: NodeId) -> Rc<Plan<Self>>;
    /// `None` for null.
    fn describe(&self, value: &Self::Value) -> Option<Description>;
    fn view(&self, value: &Self::Value) -> Self::Value;
    fn open(&self, node: NodeId) -> Option<Self::Handle>;
    /// `None` for null.
    fn read(&self, object: &Self::Handle, variable: &Self::Variable) -> Option<Self::Value>;
    /// Whether the variable took the value.
    fn write(&self, object: &Self::Handle, need: &Need<Self::Variable>, value: Assignment<'_, Self>) -> bool;
    fn call_loaded(&self, object: &Self::Handle, plan: &Plan<Self>);
    fn emit_loaded(&self, object: &Self::Handle, plan: &Plan<Self>);
    fn call_unloaded(&self, object: &Self::Handle, plan: &Plan<Self>);
    /// Calls a lazy default.
    fn make_default(&self, node: NodeId, maker: &Self::Value) -> Option<Self::Value>;
    /// Ends a wait that was begun with `Resolver::when_loaded`.
    fn end_wait(&self, waiter: &Self::Value);
    /// Switches off the node's processing and input, and returns which were on.
    fn suspend(&self, node: NodeId) -> u8;
    fn resume(&self, node: NodeId, suspended: u8);
    fn report(&self, problem: &Problem, plan: &Plan<Self>);
}
