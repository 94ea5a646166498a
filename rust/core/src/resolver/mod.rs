//! The resolver: who answers each need, and when each node loads.
//!
//! # Terms
//! - The *mirror* (`mirror`) has a *record* for each node in the tree, and for each node outside it that has state.
//! - A provider's *scope* (`scope`) holds its *offers*: values and reservations, by the keys that they answer.
//! - A parent's *family* (`family`) lists its children by class, for components.
//! - A *dependent* (`dependent`) is a node that loads.
//!
//! # How it works
//! `lookup` walks from a node through the scopes above it, skipping the nodes between. Wherever it looks, hit or miss, it
//! leaves the node as a *watcher* (`watchers`). A change marks just those watchers *dirty*. `settle` then takes the dirty
//! nodes in `_ready` order: `judge` says what each should have, and `loading` runs its callbacks. Nodes that wait for each
//! other are sorted out in `cycles`. `entering` and `leaving` turn the engine's signals into these steps, and `calls` does the same for scripts.
//!
//! Any callback may change anything. So no borrow of the state lasts across one, and a node is named across one by a
//! *ticket*, which stops being valid when the node leaves the tree or is freed.

mod answer;
mod calls;
mod cohorts;
mod components;
mod cycles;
mod defaults;
mod dependent;
mod diagnosis;
mod entering;
mod family;
mod hints;
mod inspect;
mod judge;
mod leaving;
mod loading;
mod lookup;
mod mirror;
mod offering;
mod placement;
mod providing;
mod reporting;
mod scope;
mod settle;
mod state;
mod supplies;
mod variables;
mod watchers;

use std::cell::{RefCell, RefMut};

pub use answer::Given;
pub use defaults::DefaultValue;
pub use dependent::Status;
pub use inspect::{NeedReport, NeedState, NodeReport, OfferReport};
pub use providing::Gift;

use crate::Host;
use crate::kept::Bin;
use state::State;

pub struct Resolver<H: Host> {
    host: H,
    state: RefCell<State<H>>,
    bin: Bin<H::Value>,
}

impl<H: Host> Resolver<H> {
    pub fn new(host: H) -> Self {
        Resolver { host, state: RefCell::new(State::new()), bin: Bin::new() }
    }

    pub fn host(&self) -> &H {
        &self.host
    }

    /// Forgets every node and releases every value, with no callbacks.
    pub fn clear(&self) {
        drop(self.state.replace(State::new()));
        self.bin.empty();
    }

    /// Whether the resolver is in the middle of a step, asking its host for a fact, and can take no call.
    pub fn is_busy(&self) -> bool {
        self.state.try_borrow_mut().is_err()
    }

    /// How many nodes the resolver remembers, in the tree or outside it.
    pub fn node_count(&self) -> usize {
        self.state().mirror.len()
    }

    #[inline]
    fn state(&self) -> RefMut<'_, State<H>> {
        self.state.borrow_mut()
    }
}
