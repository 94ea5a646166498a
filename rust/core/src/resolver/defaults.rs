//! A node's own last resorts.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Resolver;
use super::answer::Given;
use super::dependent::Ticket;
use crate::kept::Kept;
use crate::{Host, Key};

pub enum DefaultValue<V> {
    Value(V),
    /// Called through `Host::make_default` if it is needed, once for the node.
    Lazy(V),
}

pub enum Default<H: Host> {
    Given(Rc<Given<H>>),
    Lazy(Kept<H::Value>),
    /// What a lazy default returned; `None` for null.
    Made(Option<Rc<Given<H>>>),
}

pub type Defaults<H> = FxHashMap<Key, Default<H>>;

impl<H: Host> Resolver<H> {
    pub(super) fn take_defaults(&self, defaults: Vec<(Key, DefaultValue<H::Value>)>) -> Defaults<H> {
        let take = |(key, default)| match default {
            DefaultValue::Value(value) => Some((key, Default::Given(self.give(value, None, None)?))),
            DefaultValue::Lazy(maker) => Some((key, Default::Lazy(self.bin.keep(maker)))),
        };
        defaults.into_iter().filter_map(take).collect()
    }

    pub(super) fn make_default(&self, ticket: Ticket, key: &Key) {
        let (node, lazy) = {
            let mut state = self.state();
            let node = state.mirror[ticket.slot].id;
            let Some(defaults) = state.dependent(ticket).and_then(|dependent| dependent.defaults.as_mut()) else {
                return;
            };
            // It counts as made already, so a maker that asks for its own key doesn't recurse.
            (node, defaults.insert(key.clone(), Default::Made(None)))
        };
        let Some(Default::Lazy(maker)) = lazy else { return };
        let made = self.host.make_default(node, &maker).and_then(|value| self.give(value, None, None));
        let mut state = self.state();
        if let Some(slot) = state.mirror.find(node)
            && let Some(defaults) =
                state.mirror[slot].dependent.as_mut().and_then(|dependent| dependent.defaults.as_mut())
            && let Some(Default::Made(value)) = defaults.get_mut(key)
        {
            *value = made;
        }
    }
}

/// Replaces a node's defaults. A lazy one that has been called stays called.
pub fn replace<H: Host>(current: &mut Option<Box<Defaults<H>>>, mut new: Defaults<H>) {
    for (key, old) in current.take().into_iter().flat_map(|old| *old) {
        if let (Default::Made(_), Some(default @ Default::Lazy(_))) = (&old, new.get_mut(&key)) {
            *default = old;
        }
    }
    *current = Some(Box::new(new));
}
