//! The calls that hand values to a node itself, and so to all below it.

use std::rc::Rc;

use log::info;
use scopeguard::defer;

use super::resolver::Resolver;
use super::state::Task;
use crate::resolver::dependents::Answer;
use crate::resolver::lookup::{Finding, Origin, scopes_in_reach};
use crate::resolver::providers::{Binding, Content, Loan, Rank, Source};
use crate::resolver::tree::{Place, Slot};
use crate::{Host, Key, KeyedValue, Need, NodeId};

impl<H: Host> Resolver<H> {
    /// The node and all below it get this value, as from a provider just above it.
    pub fn give(&self, node: NodeId, value: KeyedValue<H::Value>) {
        if let Some(binding) = self.binding_of(value, Some(node), Source::Call, Rank::Given) {
            self.bind(node, "is given", binding);
        }
    }

    /// Gives the node all that `from` would be answered now, in place of what it inherited before.
    pub fn inherit(&self, node: NodeId, from: NodeId) {
        info!("{} inherits from {}", self.host.path(node), self.host.path(from));
        let slot = self.locate(from);
        let is_entering = matches!(self.state().tables.tree.place(slot), Place::Entering | Place::Done);
        self.batch(|| {
            // An heir would otherwise keep the old value for good.
            self.take_assignments(slot);
            let keys = self.keys_in_reach(from);
            let inherited: Vec<_> =
                keys.into_iter().filter_map(|key| self.pass_on(node, from, key, is_entering)).collect();
            let mut state = self.state();
            state.heirs.remove(&node);
            if inherited.iter().any(|binding| binding.value().is_none()) {
                state.heirs.insert(node, from);
                state.tasks.push_back((None, Task::FinishInheriting(node)));
                self.host.watch_idle();
            }
            drop(state);
            self.lend_bindings(Loan::Inheritance, node, inherited);
        });
    }

    /// Publishes what has been assigned in this frame to the variables that may answer a node.
    fn take_assignments(&self, slot: Slot) {
        let providers: Vec<NodeId> = {
            let tables = &self.state().tables;
            let providers = scopes_in_reach(tables, slot).filter(|scope| tables.variables.ever_read(*scope));
            providers.map(|scope| tables.tree.id(scope)).collect()
        };
        providers.into_iter().for_each(|provider| self.publish_assignments(provider));
    }

    /// The node that it inherited from has entered the tree, so what was reserved for that one can be known.
    pub(super) fn finish_inheriting(&self, node: NodeId) -> Option<()> {
        let from = self.state().heirs.remove(&node)?;
        let slot = self.state().tables.tree.find(node)?;
        let before = self.state().tables.bindings.lent(slot, Loan::Inheritance).to_vec();
        let finish = |old: Rc<Binding<_>>| match old.value() {
            Some(_) => Some(Binding {
                keys: old.keys.clone(),
                source: Source::Inheritance,
                content: old.content.clone(),
                ..*old
            }),
            None => self.host.exists(from).then(|| self.pass_on(node, from, old.key().clone(), false))?,
        };
        self.batch(|| self.lend_bindings(Loan::Inheritance, node, before.into_iter().filter_map(finish).collect()));
        Some(())
    }

    /// What is given only as a view stays a view, and a fake stays a fake. While `from` `is_entering`, its ancestors' variables
    /// are unread: the heir must wait for those, or it would take a farther provider's value.
    fn pass_on(&self, heir: NodeId, from: NodeId, key: Key, is_entering: bool) -> Option<Binding<H::Value>> {
        let ask = |view| self.with_found(Some(from), &Need { view, ..Need::of_key(&key, ()) }, |_, _, found| found);
        let (finding, origin) = ask(false);
        let is_restricted = matches!(finding, Finding::Restricted(_));
        let content = match if is_restricted { ask(true).0 } else { finding } {
            Finding::Answer(Answer::Value(value)) if is_restricted => {
                Content::Value(self.take_value(self.host.view(value.value()), None, None)?)
            }
            // A variable's value leads back to its provider, and that may be gone before the heir is.
            Finding::Answer(Answer::Value(value)) if value.variable.is_some() || value.unfilled.get().is_some() => {
                Content::Value(self.take_described(value.value().clone(), value.description.clone(), Some(heir), None))
            }
            Finding::Answer(Answer::Value(value)) => Content::Value(value),
            Finding::Reserved(_) if is_entering => Content::Reserved,
            _ => return None,
        };
        let rank = if matches!(origin, Origin::Fake(_)) { Rank::Fake } else { Rank::Given };
        Some(Binding { keys: vec![key], source: Source::Inheritance, rank, content })
    }

    /// The node and all below it get this value, whatever is provided.
    pub fn fake(&self, node: NodeId, value: KeyedValue<H::Value>) {
        if let Some(binding) = self.binding_of(value, None, Source::Call, Rank::Fake) {
            self.bind(node, "fakes", binding);
        }
    }

    /// Ends every fake. Their users resolve afresh. Test frameworks free a test's nodes just after its clean-up, so one that now
    /// fails has until the end of the frame to go.
    pub fn clear_fakes(&self) {
        let was_lenient = self.is_lenient.replace(true);
        defer!(self.is_lenient.set(was_lenient));
        info!("all fakes end");
        self.batch(|| {
            let tables = &mut self.state().tables;
            tables.bindings.clear_fakes(&mut tables.watches);
        });
    }
}
