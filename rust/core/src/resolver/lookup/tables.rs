//! All that a lookup reads.

use rustc_hash::FxHashSet;

use crate::Host;
use crate::resolver::cohorts::Cohorts;
use crate::resolver::components::{Components, Descendants, Shuffle};
use crate::resolver::dependents::{Answers, Dependents};
use crate::resolver::paths::Paths;
use crate::resolver::providers::{Bindings, Heirs, Variables};
use crate::resolver::tree::{Slot, Tree};
use crate::resolver::watches::Watches;

pub struct Tables<H: Host> {
    pub tree: Tree,
    pub watches: Watches,
    pub bindings: Bindings<H::Value>,
    pub variables: Variables<H>,
    pub heirs: Heirs,
    pub components: Components,
    pub descendants: Descendants,
    pub paths: Paths,
    /// The parents whose children have moved in this frame.
    reordered: FxHashSet<Slot>,
    pub dependents: Dependents<H>,
    pub cohorts: Cohorts<H, Answers<H::Value>>,
}

impl<H: Host> Tables<H> {
    pub fn new() -> Self {
        let (tree, watches, heirs, components, descendants, paths, reordered) = Default::default();
        let (bindings, variables, dependents) = (Bindings::new(), Variables::new(), Dependents::new());
        Tables {
            tree,
            watches,
            bindings,
            variables,
            heirs,
            components,
            descendants,
            paths,
            reordered,
            dependents,
            cohorts: Cohorts::new(),
        }
    }

    /// The node's children may be in another order.
    pub fn reorder(&mut self, parent: Slot) {
        // A list of descendants outlasts a parent that leaves, so its own node is noted too.
        let above = self.tree.ancestors(parent).take_while(|_| self.descendants.any());
        self.reordered.extend(above.filter(|top| self.descendants.has_lists(*top)).chain([parent]));
        self.shuffle(parent, Shuffle::Now);
    }

    /// Call at the end of each frame.
    pub fn finish_reordering(&mut self) {
        for parent in std::mem::take(&mut self.reordered) {
            if self.tree.has(parent) {
                self.shuffle(parent, Shuffle::EndOfFrame);
            }
        }
    }

    fn shuffle(&mut self, parent: Slot, moment: Shuffle) {
        self.components.reorder(&mut self.watches, parent, moment);
        self.descendants.reorder(&self.tree, &mut self.watches, parent, moment);
    }

    /// Whether the node is in some list of components.
    #[inline]
    pub fn is_listed(&self, slot: Slot) -> bool {
        self.components.is_member(slot) || self.descendants.is_member(slot)
    }

    /// The node from which a dependent looks: itself, or for a provided object, its provider.
    #[inline]
    pub fn viewpoint(&self, slot: Slot) -> Slot {
        if self.dependents.is_object(slot) { self.tree.parent(slot).unwrap_or(slot) } else { slot }
    }
}
