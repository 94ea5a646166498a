//! What a script needs and supplies. A plan is made once for a script, and shared by its instances.

use std::rc::Rc;

use crate::{Accepts, Host, Key};

/// Where a need looks for its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Providers above the node, then the autoloads.
    Provider,
    Sibling,
    Child,
    Ancestor,
}

/// A variable to fill. `V` is the host's means of reaching it.
#[derive(Clone, Debug)]
pub struct Need<V> {
    pub name: Key,
    pub variable: V,
    pub key: Key,
    pub relation: Relation,
    /// What the answer must be. For a view, that is the original.
    pub accepts: Accepts,
    pub optional: bool,
    /// The variable gets a read-only view of the answer.
    pub view: bool,
    /// The variable gets every matching component, as an array.
    pub all: bool,
}

/// A variable whose value is provided.
#[derive(Clone, Debug)]
pub struct Supply<V> {
    pub name: Key,
    pub variable: V,
    /// Every key that it answers, its own first. Never empty.
    pub keys: Vec<Key>,
    pub optional: bool,
    pub manual: bool,
    /// A read-only view of its value is provided, never the value.
    pub view: bool,
    pub fallback: bool,
}

pub struct Plan<H: Host> {
    pub needs: Vec<Rc<Need<H::Variable>>>,
    pub supplies: Vec<Supply<H::Variable>>,
    /// The node loads, and gets its callbacks, even if it needs nothing.
    pub always_loads: bool,
    /// Why a dependency's marker was refused. Such a node never loads. The host reports these, once for the script.
    pub bad_markers: Vec<String>,
    pub callbacks: H::Callbacks,
}

impl<H: Host<Variable: Clone, Callbacks: Clone>> Clone for Plan<H> {
    fn clone(&self) -> Self {
        Plan {
            needs: self.needs.clone(),
            supplies: self.supplies.clone(),
            always_loads: self.always_loads,
            bad_markers: self.bad_markers.clone(),
            callbacks: self.callbacks.clone(),
        }
    }
}

impl<H: Host> Plan<H> {
    pub fn new(callbacks: H::Callbacks) -> Self {
        Plan { needs: Vec::new(), supplies: Vec::new(), always_loads: false, bad_markers: Vec::new(), callbacks }
    }

    pub fn is_dependent(&self) -> bool {
        !self.needs.is_empty() || self.always_loads || !self.bad_markers.is_empty()
    }
}
