//! The resolver's copy of the tree. Asking the engine for a parent costs more than all else that a lookup does.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::dependent::Dependent;
use super::family::Family;
use super::scope::Scope;
use super::watchers::Watchers;
use crate::kept::Kept;
use crate::{Class, Host, NodeId};

/// A record's place in the mirror. It is reused, so it is not to be held across a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(NonZeroU32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Outside,
    /// In the tree, and the `_ready`s of the nodes that came with it are not over.
    Entering,
    /// Entering, but it has said with `provided()` that those below need not wait for it.
    Done,
    Settled,
}

pub struct Record<H: Host> {
    pub id: NodeId,
    pub place: Place,
    /// Outside the tree, this and the next three are only as fresh as the last `locate`.
    pub parent: Option<Slot>,
    /// The nearest ancestor that has a scope.
    pub above: Option<Slot>,
    pub depth: u32,
    /// This node or an ancestor has a fake or a restriction.
    pub overridden: bool,
    /// It was added in its parent's `_enter_tree`, so it entered before the siblings that get ready before it.
    pub early: bool,
    /// Its `node_added` has come. A node is in the mirror sooner if its `_enter_tree` uses the resolver.
    pub announced: bool,
    pub watched_for_free: bool,
    first_child: Option<Slot>,
    /// Siblings form a ring, so the first child's `previous` is the last.
    next: Slot,
    previous: Slot,
    class: Option<Class>,
    pub dependent: Option<Box<Dependent<H>>>,
    pub roles: Option<Box<Roles<H>>>,
}

/// What a node is to other nodes.
pub struct Roles<H: Host> {
    pub scope: Option<Box<Scope<H>>>,
    pub family: Option<Box<Family>>,
    /// The node has been provided as a value, so its comings and goings matter.
    pub is_value: bool,
    pub left_at: u64,
    pub presence_watchers: Watchers,
    pub load_watchers: Watchers,
    /// Scripts that await its loading.
    pub waiters: Vec<Kept<H::Value>>,
}

impl<H: Host> Record<H> {
    pub fn is_in_tree(&self) -> bool {
        self.place != Place::Outside
    }

    pub fn roles(&mut self) -> &mut Roles<H> {
        self.roles.get_or_insert_with(|| {
            Box::new(Roles {
                scope: None,
                family: None,
                is_value: false,
                left_at: 0,
                presence_watchers: Watchers::default(),
                load_watchers: Watchers::default(),
                waiters: Vec::new(),
            })
        })
    }

    #[inline]
    pub fn scope(&self) -> Option<&Scope<H>> {
        self.roles.as_ref()?.scope.as_deref()
    }

    #[inline]
    pub fn scope_mut(&mut self) -> Option<&mut Scope<H>> {
        self.roles.as_mut()?.scope.as_deref_mut()
    }

    pub fn family_mut(&mut self) -> Option<&mut Family> {
        self.roles.as_mut()?.family.as_deref_mut()
    }

    pub fn class(&mut self, host: &H) -> &Class {
        self.class.get_or_insert_with(|| host.class(self.id))
    }

    pub fn forget_class(&mut self) {
        self.class = None;
    }
}

/// Godot numbers objects in sequence in an id's low bits. Keeping those puts nodes that were made together side by side
/// in the table, so a big tree misses the cache no more than a small one. The table takes its tags from the high bits.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("an id is hashed as one u64")
    }

    fn write_u64(&mut self, id: u64) {
        const RUN_BITS: u32 = 3;
        const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
        let scattered_run = (u64::from((id as u32 & 0x00FF_FFFF) >> RUN_BITS).wrapping_mul(MIX) >> 32) << RUN_BITS;
        self.0 = scattered_run | (id & ((1 << RUN_BITS) - 1)) | (id.wrapping_mul(MIX) & (0x7F << 57));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct Mirror<H: Host> {
    records: Vec<Record<H>>,
    vacant: Vec<Slot>,
    slots: HashMap<NodeId, Slot, BuildHasherDefault<IdHasher>>,
}

impl<H: Host> Mirror<H> {
    pub fn new() -> Self {
        Mirror { records: Vec::new(), vacant: Vec::new(), slots: HashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.slots.values().copied()
    }

    #[inline]
    pub fn find(&self, id: NodeId) -> Option<Slot> {
        self.slots.get(&id).copied()
    }

    #[inline]
    pub fn find_in_tree(&self, id: NodeId) -> Option<Slot> {
        self.find(id).filter(|slot| self[*slot].is_in_tree())
    }

    /// `None` for a slot from before the resolver was cleared.
    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&Record<H>> {
        self.records.get(slot.index())
    }

    #[inline]
    pub fn find_or_insert(&mut self, id: NodeId) -> Slot {
        *self.slots.entry(id).or_insert_with(|| {
            let slot = self.vacant.pop().unwrap_or(Slot::at(self.records.len()));
            let record = Record {
                id,
                place: Place::Outside,
                parent: None,
                above: None,
                depth: 0,
                overridden: false,
                early: false,
                announced: false,
                watched_for_free: false,
                first_child: None,
                next: slot,
                previous: slot,
                class: None,
                dependent: None,
                roles: None,
            };
            match self.records.get_mut(slot.index()) {
                Some(vacated) => *vacated = record,
                None => self.records.push(record),
            }
            slot
        })
    }

    /// The node must be outside the tree.
    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        let record = &mut self.records[slot.index()];
        self.slots.remove(&record.id);
        (record.dependent, record.roles, record.class) = (None, None, None);
        self.vacant.push(slot);
    }

    /// Gives a record what it inherits from its parent.
    #[inline]
    pub fn hang(&mut self, slot: Slot, parent: Option<Slot>) {
        let (above, depth, overridden) = match parent {
            Some(parent) => (self.scope_from(parent), self[parent].depth + 1, self[parent].overridden),
            None => (None, 0, false),
        };
        let record = &mut self[slot];
        (record.parent, record.above, record.depth) = (parent, above, depth);
        record.overridden = overridden || record.scope().is_some_and(Scope::overrides);
    }

    /// The nearest scope, counting the node's own.
    #[inline]
    pub fn scope_from(&self, slot: Slot) -> Option<Slot> {
        if self[slot].scope().is_some() { Some(slot) } else { self[slot].above }
    }

    /// Makes a node its parent's last child.
    #[inline]
    pub fn link(&mut self, slot: Slot, parent: Slot) {
        let first = *self[parent].first_child.get_or_insert(slot);
        let last = if first == slot { slot } else { self[first].previous };
        (self[slot].previous, self[slot].next) = (last, first);
        self[last].next = slot;
        self[first].previous = slot;
    }

    #[inline]
    pub fn unlink(&mut self, slot: Slot, parent: Slot) {
        let (previous, next) = (self[slot].previous, self[slot].next);
        self[previous].next = next;
        self[next].previous = previous;
        if self[parent].first_child == Some(slot) {
            self[parent].first_child = (next != slot).then_some(next);
        }
    }

    #[inline]
    pub fn first_child(&self, slot: Slot) -> Option<Slot> {
        self[slot].first_child
    }

    #[inline]
    pub fn next_sibling(&self, slot: Slot) -> Option<Slot> {
        let next = self[slot].next;
        (self[self[slot].parent?].first_child != Some(next)).then_some(next)
    }

    /// In the order in which they entered.
    pub fn children(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(self.first_child(slot), |child| self.next_sibling(*child))
    }

    pub fn ancestors(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(self[slot].parent, |ancestor| self[*ancestor].parent)
    }

    /// The scopes from `first` upwards.
    pub fn scopes(&self, first: Option<Slot>) -> impl Iterator<Item = Slot> {
        std::iter::successors(first, |scope| self[*scope].above)
    }
}

impl Slot {
    #[inline]
    pub fn at(index: usize) -> Self {
        Slot(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<H: Host> Index<Slot> for Mirror<H> {
    type Output = Record<H>;

    #[inline]
    fn index(&self, slot: Slot) -> &Record<H> {
        &self.records[slot.index()]
    }
}

impl<H: Host> IndexMut<Slot> for Mirror<H> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Record<H> {
        &mut self.records[slot.index()]
    }
}
