//! The calls that change what a node provides.

use log::info;

use super::placement::{adopt_objects, finish_entering, open_scope};
use super::resolver::Resolver;
use super::state::State;
use crate::resolver::lookup::Tables;
use crate::resolver::providers::{Binding, Content, Loan, Rank, Source};
use crate::resolver::schedule::Step;
use crate::resolver::tree::{Place, Slot};
use crate::{Host, Key, KeyedValue, NodeId};

impl<H: Host> Resolver<H> {
    /// Provides or replaces a value. A null one, or one with no key, is ignored.
    pub fn provide(&self, node: NodeId, value: KeyedValue<H::Value>) {
        if let Some(binding) = self.binding_of(value, Some(node), Source::Call, Rank::Ordinary) {
            self.bind(node, "provides", binding);
        }
    }

    /// Promises a later `provide`, in place of any value.
    pub fn reserve(&self, node: NodeId, key: &Key) {
        self.bind(node, "reserves", without_value(key, Source::Call, Content::Reserved));
    }

    /// Ends the value or reservation with this key, or else those that answer it as a subclass.
    pub fn withdraw(&self, node: NodeId, key: &Key) {
        info!("{} withdraws `{key}`", self.host.path(node));
        self.change(node, |State { tables, .. }, slot| tables.bindings.withdraw(&mut tables.watches, slot, key));
    }

    /// Has `node` provide `values` on behalf of `lender`, in place of what `lender` gave it before.
    pub fn lend(&self, lender: NodeId, node: NodeId, values: Vec<KeyedValue<H::Value>>, fallback: bool) {
        let bind = |value| self.binding_of(value, Some(node), Source::Lender(lender), Rank::fallback_if(fallback));
        self.lend_bindings(Loan::Entries(lender), node, values.into_iter().filter_map(bind).collect());
    }

    /// As [`lend`](Self::lend), but reserves the keys, or with a `refusal` says why they will not be provided.
    pub fn lend_promises(&self, lender: NodeId, node: NodeId, keys: &[Key], refusal: Option<&str>) {
        let content = || refusal.map_or(Content::Reserved, |reason| Content::Refused(reason.into()));
        let promises = keys.iter().map(|key| without_value(key, Source::Lender(lender), content()));
        self.lend_bindings(Loan::Entries(lender), node, promises.collect());
    }

    /// Has the node's `PROVIDE` variables count as its parent's too, or no longer.
    pub fn lend_variables(&self, lender: NodeId, is_lent: bool) {
        self.change(lender, |state, slot| {
            let is_lent = is_lent && state.tables.variables.plan(slot).is_some();
            let borrower = state.tables.tree.parent(slot).filter(|_| is_lent);
            borrower.into_iter().for_each(|borrower| open_scope(state, &self.host, borrower));
            let Tables { variables, bindings, watches, .. } = &mut state.tables;
            variables.lend(&self.host, bindings, watches, (slot, lender), borrower);
        });
    }

    /// Below the node, the value that answers `key` there is given only as a view.
    pub fn restrict(&self, node: NodeId, key: &Key) {
        self.change_scope(node, |tables, slot| tables.bindings.restrict(&tables.tree, &mut tables.watches, slot, key));
    }

    /// Publishes a node's `PROVIDE` variables now. In its `_ready` or `_loaded`, also lets those below it load.
    pub fn provided(&self, node: NodeId) {
        let slot = self.locate(node);
        let is_done = {
            let tree = &mut self.state().tables.tree;
            // Its `_ready` may be adding a child, whose own code has made this call.
            let is_ready =
                |node: NodeId| tree.is_announced(node) && self.host.is_ready(node) && !self.host.is_busy(node);
            let is_done = tree.place(slot) == Place::Entering
                && tree.walk(slot).filter(|below| tree.is_inside(*below)).all(|below| is_ready(tree.id(below)));
            is_done.then(|| tree.set_place(slot, Place::Done)).is_some()
        };
        self.publish(node, true);
        {
            let state = &mut *self.state();
            if let Some(slot) = state.tables.tree.find_in_tree(node).filter(|_| is_done) {
                state.schedule.set_any_done(true);
                adopt_objects(state, slot);
                finish_entering(state, slot, false);
            }
        }
        self.settle();
    }

    pub(super) fn binding_of(
        &self,
        KeyedValue { keys, value }: KeyedValue<H::Value>,
        provider: Option<NodeId>,
        source: Source,
        rank: Rank,
    ) -> Option<Binding<H::Value>> {
        keys.first()?;
        Some(Binding { keys, source, rank, content: Content::Value(self.take_value(value, provider, None)?) })
    }

    pub(super) fn bind(&self, node: NodeId, verb: &str, binding: Binding<H::Value>) {
        info!("{} {verb} `{}`", self.host.path(node), binding.key());
        let objects = objects_in(std::slice::from_ref(&binding));
        self.change_scope_with(node, objects, |tables, slot| {
            tables.bindings.prepare_for(&tables.tree, &mut tables.watches, slot, binding.rank);
            tables.bindings.bind(&self.host, &mut tables.watches, slot, binding);
        });
    }

    pub(super) fn lend_bindings(&self, loan: Loan, node: NodeId, lent: Vec<Binding<H::Value>>) {
        self.change_scope_with(node, objects_in(&lent), |tables, slot| {
            lent.iter().for_each(|it| tables.bindings.prepare_for(&tables.tree, &mut tables.watches, slot, it.rank));
            tables.bindings.lend(&self.host, &mut tables.watches, slot, loan, lent);
        });
    }

    fn change_scope(&self, node: NodeId, change: impl FnOnce(&mut Tables<H>, Slot)) {
        self.change_scope_with(node, Vec::new(), change);
    }

    /// The `objects` that it provides are filled now, or else when the node has entered the tree.
    fn change_scope_with(&self, node: NodeId, objects: Vec<NodeId>, change: impl FnOnce(&mut Tables<H>, Slot)) {
        self.change(node, |state, slot| {
            // A `Logger` may have freed it.
            if !self.host.exists(node) {
                return;
            }
            open_scope(state, &self.host, slot);
            change(&mut state.tables, slot);
            if matches!(state.tables.tree.place(slot), Place::Settled | Place::Done) {
                objects
                    .into_iter()
                    .for_each(|object| state.schedule.add_step(Step::AdoptObject { object, provider: node }));
            }
        });
    }
}

fn objects_in<V>(bindings: &[Binding<V>]) -> Vec<NodeId> {
    bindings.iter().filter_map(|binding| binding.value()?.unfilled.get()).collect()
}

fn without_value<V>(key: &Key, source: Source, content: Content<V>) -> Binding<V> {
    Binding { keys: vec![key.clone()], source, rank: Rank::Ordinary, content }
}
