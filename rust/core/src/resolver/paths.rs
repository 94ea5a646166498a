//! Who has looked for a node by its path, and must hear when that leads elsewhere.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::tree::{Slot, Tree};
use super::watches::{Watch, Watchers, Watches};
use crate::{Host, Key, NodeId, make_room};

#[derive(Default)]
pub struct Paths {
    /// By the node at which a path ended, or broke off.
    reached: SecondaryMap<Slot, Watchers>,
    /// By the node at which a path broke off, and the name that it lacks.
    missing: FxHashMap<Slot, FxHashMap<String, Watchers>>,
    /// Paths that broke off at a `%Name`. Nothing tells when a node is given one, so they are tried each frame.
    unique: Vec<(Watch, NodeId, Key)>,
}

/// The last node that a path leads to, and the name that comes next. `arrives` says whether a node counts.
pub fn breaking_point<'a>(
    host: &impl Host,
    from: NodeId,
    path: &'a Key,
    mut arrives: impl FnMut(NodeId) -> bool,
) -> (NodeId, &'a str) {
    let mut rest = path.name();
    while let Some((before, name)) = rest.rsplit_once('/') {
        match host.node_at(from, &Key::new(before)).filter(|node| arrives(*node)) {
            Some(node) => return (node, name),
            None => rest = before,
        }
    }
    (from, rest)
}

impl Paths {
    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        self.reached.contains_key(slot)
    }

    #[inline]
    pub fn awaits_child(&self, parent: Slot) -> bool {
        !self.missing.is_empty() && self.missing.contains_key(&parent)
    }

    /// The node in the tree at a path from another there. `watch` hears when that changes.
    #[inline]
    pub fn follow(
        &mut self,
        tree: &mut Tree,
        watches: &Watches,
        host: &impl Host,
        from: NodeId,
        path: &Key,
        watch: Watch,
    ) -> Option<NodeId> {
        if let Some(slot) = host.node_at(from, path).and_then(|node| tree.reach(host, node)) {
            self.reached.entry(slot)?.or_default().add(Some(watch), watches);
            return Some(tree.id(slot));
        }
        let (last, name) = breaking_point(host, from, path, |node| tree.reach(host, node).is_some());
        let last = tree.find(last)?;
        self.reached.entry(last)?.or_default().add(Some(watch), watches);
        if name.starts_with('%') {
            self.unique.push((watch, from, path.clone()));
        } else {
            let names = self.missing.entry(last).or_default();
            make_room(names, |_, watchers| watchers.any(watches));
            names.entry(name.to_owned()).or_default().add(Some(watch), watches);
        }
        None
    }

    /// A child of `parent` has entered the tree, or has a new name.
    pub fn named(&mut self, watches: &mut Watches, host: &impl Host, parent: Slot, child: NodeId) {
        let watchers = self.missing.get_mut(&parent).and_then(|names| names.remove(&host.name(child)));
        watchers.into_iter().for_each(|mut watchers| watchers.notify(watches));
    }

    /// The paths through a node no longer lead there, since it has a new name.
    pub fn renamed(&mut self, tree: &Tree, watches: &mut Watches, slot: Slot) {
        if !self.reached.is_empty() {
            for below in tree.walk(slot) {
                self.reached.get_mut(below).into_iter().for_each(|watchers| watchers.notify(watches));
            }
        }
    }

    #[inline]
    pub fn left(&mut self, watches: &mut Watches, slot: Slot) {
        if let Some(mut watchers) = self.reached.remove(slot) {
            watchers.notify(watches);
            self.missing.remove(&slot);
        }
    }

    /// Call once a frame.
    pub fn try_unique_names(&mut self, watches: &mut Watches, host: &impl Host) {
        self.unique.retain(|(watch, ..)| watches.is_current(*watch));
        let found = self.unique.extract_if(.., |(_, from, path)| host.node_at(*from, path).is_some());
        found.for_each(|(watch, ..)| watches.invalidate(watch.slot()));
    }
}
