//! A parent's children by class. A list is made when its class is first asked for, and is then kept up to date.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::tree::{Order, Place, Slot, Sorter, Tree};
use super::watches::{Watch, Watchers, Watches};
use crate::{Class, Host, Key, NodeId};

/// The children of one class. Each has a record, so that its leaving is heard.
struct Members {
    class: Key,
    nodes: Rc<Vec<NodeId>>,
    /// How many of them, from the first, are known to be in tree order.
    ordered: usize,
    watchers: Watchers,
}

#[derive(Default)]
struct Family {
    /// Few classes are asked of one parent.
    lists: SmallVec<[Members; 4]>,
    /// Members that have left the tree. Each is still a child until its removal ends, or for good if the parent is leaving too.
    left: SmallVec<[NodeId; 2]>,
    /// The engine says when a child's script is replaced. That costs a connection each, so only look-up calls ask for it.
    watches_scripts: bool,
}

#[derive(Default)]
pub struct Components {
    families: SecondaryMap<Slot, Box<Family>>,
    /// The nodes that are in some list.
    listed: SecondaryMap<Slot, ()>,
    /// The parents whose order of children is relied on.
    ordered: FxHashSet<Slot>,
    /// The children of the parent that was listed last, for the next class that is asked of it.
    census: (Option<Slot>, Vec<(NodeId, Class)>),
    sorter: Sorter,
}

impl Components {
    #[inline]
    pub fn has_family(&self, parent: Slot) -> bool {
        self.families.contains_key(parent)
    }

    #[inline]
    pub fn is_member(&self, slot: Slot) -> bool {
        self.listed.contains_key(slot)
    }

    /// The children of a node in the tree that are of a class, in tree order. `watch` hears when they change.
    #[inline]
    pub fn members(
        &mut self,
        tree: &mut Tree,
        watches: &Watches,
        host: &impl Host,
        parent: Slot,
        key: &Key,
        watch: Option<Watch>,
    ) -> Rc<Vec<NodeId>> {
        if !self.families.get(parent).is_some_and(|family| family.lists.iter().any(|it| it.class == *key)) {
            self.list(tree, host, parent, key);
        }
        let Some(members) = self.families[parent].lists.iter_mut().find(|it| it.class == *key) else {
            return Rc::default();
        };
        members.watchers.add(watch, watches);
        if members.nodes.len() > 1 {
            if self.ordered.insert(parent) {
                host.watch_children(tree.id(parent));
            }
            members.put_in_order(tree, host, &mut self.sorter);
        }
        Rc::clone(&members.nodes)
    }

    /// The same for a passing question, which may come while children are still entering, or already leaving. Then this is `None`.
    #[inline]
    pub fn settled_members(
        &mut self,
        tree: &mut Tree,
        watches: &Watches,
        host: &impl Host,
        parent: Slot,
        key: &Key,
    ) -> Option<Rc<Vec<NodeId>>> {
        if tree.place(parent) != Place::Settled || tree.has_unannounced(host) {
            return None;
        }
        let members = self.members(tree, watches, host, parent, key, None);
        let left = &mut self.families[parent].left;
        while left.last().is_some_and(|node| !is_leaving(tree, host, parent, *node)) {
            left.pop();
        }
        left.is_empty().then_some(members)
    }

    /// Has the lists follow `set_script` on the children from now on. True if they didn't before.
    #[inline]
    pub fn watch_scripts(&mut self, parent: Slot) -> bool {
        !std::mem::replace(&mut self.family(parent).watches_scripts, true)
    }

    /// A child of a node that [has a family](Self::has_family) has entered the tree, or has a new class.
    pub fn add(&mut self, tree: &mut Tree, watches: &mut Watches, host: &impl Host, parent: Slot, child: NodeId) {
        self.census.0 = None;
        let Some(family) = self.families.get_mut(parent) else { return };
        if family.watches_scripts {
            host.watch_script(child);
        }
        let class = class_of(tree, host, child);
        if !family.lists.iter().any(|members| class.is_a(&members.class)) || !host.can_be_component(child) {
            return;
        }
        self.listed.insert(give_record(tree, parent, child, &class), ());
        for members in family.lists.iter_mut().filter(|members| class.is_a(&members.class)) {
            Rc::make_mut(&mut members.nodes).push(child);
            members.watchers.notify(watches);
        }
    }

    /// A node in the tree is leaving it, or is about to get a new class.
    #[inline]
    pub fn remove(&mut self, tree: &mut Tree, watches: &mut Watches, host: &impl Host, child: Slot) {
        let parent = self.listed.remove(child).and_then(|()| tree.parent(child));
        let Some((parent, family)) = parent.and_then(|it| Some((it, self.families.get_mut(it)?))) else { return };
        let id = tree.id(child);
        if family.left.len() == family.left.capacity() {
            family.left.retain(|node| is_leaving(tree, host, parent, *node));
            family.left.reserve(family.left.len());
        }
        family.left.push(id);
        let class = tree.class(host, child);
        for members in family.lists.iter_mut().filter(|members| class.is_a(&members.class)) {
            let Some(place) = members.nodes.iter().rposition(|member| *member == id) else { continue };
            Rc::make_mut(&mut members.nodes).remove(place);
            members.ordered -= usize::from(place < members.ordered);
            members.watchers.notify(watches);
        }
    }

    /// The node has left the tree.
    #[inline]
    pub fn remove_family(&mut self, parent: Slot) {
        if self.families.remove(parent).is_some() {
            self.ordered.remove(&parent);
        }
    }

    /// Call when any node has left the tree, and when the children of one may have new classes.
    #[inline]
    pub fn forget_census(&mut self) {
        self.census.0 = None;
    }

    /// The node's children may be in another order.
    pub fn reorder(&mut self, watches: &mut Watches, parent: Slot) {
        self.census.0 = None;
        let lists = self.families.get_mut(parent).into_iter().flat_map(|family| &mut family.lists);
        for members in lists.filter(|members| members.nodes.len() > 1) {
            members.ordered = 0;
            members.watchers.notify(watches);
        }
    }

    pub fn ordered_parents(&self) -> impl ExactSizeIterator<Item = Slot> {
        self.ordered.iter().copied()
    }

    fn family(&mut self, parent: Slot) -> &mut Family {
        if !self.has_family(parent) {
            self.families.insert(parent, Box::default());
        }
        &mut self.families[parent]
    }

    fn list(&mut self, tree: &mut Tree, host: &impl Host, parent: Slot, key: &Key) {
        let (counted, census) = &mut self.census;
        // Nothing tells of a move among the children until their order is relied on.
        let is_in_order = counted.replace(parent) != Some(parent);
        if is_in_order {
            census.clear();
            census.extend(host.children(tree.id(parent)).map(|child| (child, class_of(tree, host, child))));
        }
        let (mut nodes, mut left) = (Vec::new(), Vec::new());
        for (child, class) in census.iter().filter(|(_, class)| class.is_a(key)) {
            if tree.is_announced(*child) {
                self.listed.insert(give_record(tree, parent, *child, class), ());
                nodes.push(*child);
            } else {
                left.push(*child);
            }
        }
        let ordered = if is_in_order { nodes.len() } else { 0 };
        let members = Members { class: key.clone(), nodes: Rc::new(nodes), ordered, watchers: Watchers::default() };
        let family = self.family(parent);
        family.lists.push(members);
        family.left.extend(left);
    }
}

impl Members {
    /// A newcomer takes one comparison if it is the last, as it usually is.
    fn put_in_order(&mut self, tree: &Tree, host: &impl Host, sorter: &mut Sorter) {
        if self.ordered == self.nodes.len() {
            return;
        }
        sorter.forget();
        let mut compare = |a: &NodeId, b: &NodeId| match (tree.find(*a), tree.find(*b)) {
            (Some(a), Some(b)) => sorter.compare(tree, host, Order::ParentsFirst, a, b),
            (a, b) => a.is_some().cmp(&b.is_some()),
        };
        if !self.nodes[self.ordered.saturating_sub(1)..].is_sorted_by(|a, b| compare(a, b).is_le()) {
            let nodes = Rc::make_mut(&mut self.nodes);
            let mut newcomers = nodes.split_off(self.ordered);
            newcomers.sort_by(&mut compare);
            let known = std::mem::take(nodes);
            let mut rest = known.as_slice();
            for newcomer in newcomers {
                let (before, after) = rest.split_at(rest.partition_point(|node| compare(node, &newcomer).is_lt()));
                nodes.extend(before.iter().chain([&newcomer]));
                rest = after;
            }
            nodes.extend(rest);
        }
        self.ordered = self.nodes.len();
    }
}

fn is_leaving(tree: &Tree, host: &impl Host, parent: Slot, child: NodeId) -> bool {
    !tree.is_announced(child) && host.parent(child) == Some(tree.id(parent))
}

fn class_of(tree: &mut Tree, host: &impl Host, node: NodeId) -> Class {
    tree.find(node).map_or_else(|| host.class(node), |slot| tree.class(host, slot).clone())
}

fn give_record(tree: &mut Tree, parent: Slot, child: NodeId, class: &Class) -> Slot {
    let slot = tree.find_or_insert(child);
    if !tree.is_inside(slot) {
        tree.put_inside(slot, Some(parent));
        tree.set_class(slot, Some(class.clone()));
    }
    slot
}
