//! The resolver itself, and the two things that every call begins with: finding a node's record, and taking a value.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use smallvec::SmallVec;

use super::placement::{adopt, place, promote};
use super::state::State;
use crate::kept::Bin;
use crate::resolver::tree::Slot;
use crate::{Description, Host, Key, NodeId, ProvidedValue};

pub struct Resolver<H: Host> {
    pub(super) host: H,
    state: RefCell<State<H>>,
    pub(super) bin: Bin<H::Value>,
    /// How many calls of `batch` or `postpone` are under way.
    pub(super) paused: Cell<u32>,
    pub(super) is_running_tasks: Cell<bool>,
    pub(super) is_loading_member: Cell<bool>,
    /// Failures are logged only if they still stand at the end of the frame.
    pub(super) is_lenient: Cell<bool>,
}

impl<H: Host> Resolver<H> {
    pub fn new(host: H) -> Self {
        let (paused, is_running_tasks, is_loading_member, is_lenient) = Default::default();
        Resolver {
            host,
            state: RefCell::new(State::new()),
            bin: Bin::new(),
            paused,
            is_running_tasks,
            is_loading_member,
            is_lenient,
        }
    }

    pub fn host(&self) -> &H {
        &self.host
    }

    /// Forgets every node and releases every value, with no callbacks. Only for when no call is under way.
    pub fn clear(&self) {
        drop(self.state.replace(State::new()));
        self.bin.empty();
    }

    /// Whether the resolver is asking its host for a fact, and can take no call.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.state.try_borrow_mut().is_err()
    }

    /// How many nodes the resolver has records of, in the tree or outside it.
    pub fn record_count(&self) -> usize {
        let tables = &self.state().tables;
        tables.tree.len() + tables.cohorts.members.len()
    }

    /// A slot that is got under one borrow may be gone by the next, if an action comes between.
    #[inline]
    pub(super) fn state(&self) -> RefMut<'_, State<H>> {
        self.state.borrow_mut()
    }

    /// The node's record, ready for lookups, whether the node is in the tree, in its `_enter_tree`, or outside.
    #[inline]
    pub(super) fn locate(&self, node: NodeId) -> Slot {
        let known = self.state().tables.tree.find_in_tree(node);
        let slot = known.unwrap_or_else(|| self.locate_unknown(node));
        promote(&mut self.state(), &self.host, node);
        slot
    }

    fn locate_unknown(&self, node: NodeId) -> Slot {
        let unknown = |state: &State<H>| -> SmallVec<[NodeId; 8]> {
            let lineage = std::iter::successors(Some(node), |node| self.host.parent(*node));
            lineage.take_while(|node| state.tables.tree.find_in_tree(*node).is_none()).collect()
        };
        let mut unread = unknown(&self.state());
        // An announced node without a record has no markers, or it would have got one then.
        unread.retain(|node| {
            let tree = &self.state().tables.tree;
            !tree.is_announced(*node) || tree.find(*node).is_some()
        });
        let mut plans: Vec<_> = unread.into_iter().map(|node| (node, self.host.plan(node))).collect();

        let state = &mut *self.state();
        let mark = state.schedule.mark(&mut state.tables);
        let unknown = unknown(state);
        let above = unknown.last().map_or(Some(node), |highest| self.host.parent(*highest));
        let mut parent = above.and_then(|above| state.tables.tree.find(above));
        for node in unknown.into_iter().rev() {
            let slot = place(state, &self.host, node, parent);
            promote(state, &self.host, node);
            if let Some((_, plan)) = plans.pop_if(|(other, _)| *other == node) {
                adopt(state, &self.host, slot, plan);
            }
            parent = Some(slot);
        }
        state.schedule.park_since(&mut state.tables, mark, || None);
        parent.unwrap_or_else(|| state.tables.tree.find_or_insert(node))
    }

    /// `None` for null.
    pub(super) fn take_value(
        &self,
        value: H::Value,
        provider: Option<NodeId>,
        variable: Option<Key>,
    ) -> Option<Rc<ProvidedValue<H::Value>>> {
        let description = self.host.describe(&value)?;
        Some(self.take_described(value, description, provider, variable))
    }

    pub(super) fn take_described(
        &self,
        value: H::Value,
        description: Description,
        provider: Option<NodeId>,
        variable: Option<Key>,
    ) -> Rc<ProvidedValue<H::Value>> {
        // A node that provides itself in its `_enter_tree` has not been announced, and must count as yet to load.
        if let Some(node) = description.node.filter(|node| self.host.is_inside_tree(*node)) {
            self.locate(node);
        }
        let state = &mut *self.state();
        let node = description.node.filter(|node| self.host.exists(*node));
        if let Some(node) = node {
            let slot = state.tables.tree.find_or_insert(node);
            state.tables.tree.watch_free(&self.host, slot);
        }
        let unfilled = description.marked_object.filter(|object| provider.is_some() && !self.host.is_filled(*object));
        state.any_objects |= unfilled.is_some();
        let (value, since) = (self.bin.keep(value), state.tables.bindings.presence.provide(node));
        Rc::new(ProvidedValue { value, description, provider, variable, since, unfilled: Cell::new(unfilled) })
    }
}
