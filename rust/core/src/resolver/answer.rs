//! What a need is given.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Resolver;
use crate::kept::Kept;
use crate::{Assignment, Description, Host, Key, NodeId};

/// A provided value. Dependents share it, and compare it by address to see whether their answer has changed.
pub struct Given<H: Host> {
    value: Kept<H::Value>,
    pub description: Description,
    /// The node that provides it, unless it is a fake, a default or an autoload itself.
    pub provider: Option<NodeId>,
    /// The provider's variable that it was read from.
    pub variable: Option<Key>,
    /// When it was provided. A node that left the tree before then is not absent.
    pub(super) since: u64,
}

impl<H: Host> Given<H> {
    pub fn value(&self) -> &H::Value {
        &self.value
    }
}

impl<H: Host> Resolver<H> {
    /// `None` for null.
    pub(super) fn give(
        &self,
        value: H::Value,
        provider: Option<NodeId>,
        variable: Option<Key>,
    ) -> Option<Rc<Given<H>>> {
        let description = self.host.describe(&value)?;
        // A node that provides itself in its `_enter_tree` has not been announced, and must count as yet to load.
        if let Some(node) = description.node.filter(|node| self.host.is_inside_tree(*node)) {
            self.locate(node);
        }
        let mut state = self.state();
        if let Some(node) = description.node {
            let slot = state.remember(&self.host, node);
            state.mirror[slot].roles().is_value = true;
        }
        Some(Rc::new(Given { value: self.bin.keep(value), description, provider, variable, since: state.tick() }))
    }
}

pub enum Answer<H: Host> {
    /// An optional variable with no answer keeps its own value.
    Keep,
    Given(Rc<Given<H>>),
    Component(NodeId),
    Components(Rc<Vec<NodeId>>),
}

pub type Answers<H> = SmallVec<[Answer<H>; 3]>;

impl<H: Host> Answer<H> {
    pub fn assignment(&self) -> Option<Assignment<'_, H>> {
        match self {
            Answer::Keep => None,
            Answer::Given(given) => Some(Assignment::Given(given)),
            Answer::Component(node) => Some(Assignment::Component(*node)),
            Answer::Components(nodes) => Some(Assignment::Components(nodes)),
        }
    }

    /// The nodes that the variable would hold.
    #[inline]
    pub fn nodes(&self) -> &[NodeId] {
        match self {
            Answer::Keep => &[],
            Answer::Given(given) => given.description.node.as_slice(),
            Answer::Component(node) => std::slice::from_ref(node),
            Answer::Components(nodes) => nodes,
        }
    }
}

impl<H: Host> PartialEq for Answer<H> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Answer::Keep, Answer::Keep) => true,
            (Answer::Given(a), Answer::Given(b)) => Rc::ptr_eq(a, b),
            (Answer::Component(a), Answer::Component(b)) => a == b,
            (Answer::Components(a), Answer::Components(b)) => a == b,
            _ => false,
        }
    }
}

impl<H: Host> Clone for Answer<H> {
    fn clone(&self) -> Self {
        match self {
            Answer::Keep => Answer::Keep,
            Answer::Given(given) => Answer::Given(Rc::clone(given)),
            Answer::Component(node) => Answer::Component(*node),
            Answer::Components(nodes) => Answer::Components(Rc::clone(nodes)),
        }
    }
}
