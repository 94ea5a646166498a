//! All that a lookup reads.

use crate::Host;
use crate::resolver::cohorts::Cohorts;
use crate::resolver::components::Components;
use crate::resolver::dependents::{Answers, Dependents};
use crate::resolver::providers::{Bindings, Variables};
use crate::resolver::tree::{Slot, Tree};
use crate::resolver::watches::Watches;

pub struct Tables<H: Host> {
    pub tree: Tree,
    pub watches: Watches,
    pub bindings: Bindings<H::Value>,
    pub variables: Variables<H>,
    pub components: Components,
    pub dependents: Dependents<H>,
    pub cohorts: Cohorts<H, Answers<H::Value>>,
}

impl<H: Host> Tables<H> {
    pub fn new() -> Self {
        let (tree, watches, components) = Default::default();
        let (bindings, variables, dependents) = (Bindings::new(), Variables::new(), Dependents::new());
        Tables { tree, watches, bindings, variables, components, dependents, cohorts: Cohorts::new() }
    }

    /// The node from which a dependent looks: itself, or for a provided object, its provider.
    #[inline]
    pub fn viewpoint(&self, slot: Slot) -> Slot {
        if self.dependents.is_object(slot) { self.tree.parent(slot).unwrap_or(slot) } else { slot }
    }
}
