//! The calls that hand values to a node itself, and so to all below it.

use log::info;
use scopeguard::defer;

use super::resolver::Resolver;
use crate::resolver::providers::{Rank, Source};
use crate::{Host, KeyedValue, NodeId};

impl<H: Host> Resolver<H> {
    /// The node and all below it get this value, as from a provider just above it.
    pub fn give(&self, node: NodeId, value: KeyedValue<H::Value>) {
        if let Some(binding) = self.binding_of(value, Some(node), Source::Call, Rank::Given) {
            self.bind(node, "is given", binding);
        }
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
