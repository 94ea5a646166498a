//! The calls that hand values to a node itself, and so to all below it.

use std::rc::Rc;

use log::info;
use scopeguard::defer;

use super::resolver::Resolver;
use crate::resolver::dependents::Answer;
use crate::resolver::lookup::{Finding, Origin, keys_in_reach};
use crate::resolver::providers::{Binding, Content, Loan, Rank, Source};
use crate::{Host, Key, KeyedValue, Need, NodeId, ProvidedValue};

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
        let keys = keys_in_reach(&self.state().tables, slot);
        let inherited = keys.into_iter().filter_map(|key| {
            let (value, rank) = self.answer_to_pass_on(from, &key)?;
            // A variable's value leads back to its provider, and that may be gone before the heir is.
            let is_tied = value.variable.is_some() || value.unfilled.get().is_some();
            let copy = || self.take_described(value.value().clone(), value.description.clone(), Some(node), None);
            let content = Content::Value(if is_tied { copy() } else { Rc::clone(&value) });
            Some(Binding { keys: vec![key], source: Source::Inheritance, rank, content })
        });
        self.lend_bindings(Loan::Inheritance, node, inherited.collect());
    }

    /// What is given only as a view stays a view, and a fake stays a fake.
    fn answer_to_pass_on(&self, from: NodeId, key: &Key) -> Option<(Rc<ProvidedValue<H::Value>>, Rank)> {
        let ask = |view| self.with_found(Some(from), &Need { view, ..Need::of_key(key, ()) }, |_, _, found| found);
        let (finding, origin) = ask(false);
        let is_restricted = matches!(finding, Finding::Restricted(_));
        let Finding::Answer(Answer::Value(value)) = (if is_restricted { ask(true).0 } else { finding }) else {
            return None;
        };
        let value = if is_restricted { self.take_value(self.host.view(value.value()), None, None)? } else { value };
        Some((value, if matches!(origin, Origin::Fake(_)) { Rank::Fake } else { Rank::Given }))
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
