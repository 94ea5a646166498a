//! Finding siblings, children and ancestors by class.

use std::rc::Rc;

use super::Resolver;
use super::answer::Answer;
use super::family::Members;
use super::lookup::{Asker, Finding, Found, Origin};
use super::mirror::Slot;
use super::state::State;
use crate::{Accepts, Host, Key, Need, NodeId, Relation, Shape};

impl<H: Host> State<H> {
    pub fn look_for_component<V>(&mut self, host: &H, asker: Asker, need: &Need<V>) -> Found<H> {
        let (mut matches, origin) = match need.relation {
            Relation::Ancestor => self.matching_ancestors(host, asker.slot, need),
            Relation::Child => self.matching_children(host, asker, Some(asker.slot), need),
            _ => self.matching_children(host, asker, self.mirror[asker.slot].parent, need),
        };
        let own_id = self.mirror[asker.slot].id;
        matches.retain(|node| *node != own_id);
        // `old.queue_free()` and `add_child(new)` is how a component is replaced, and the two overlap for a frame.
        if !need.all && matches.len() > 1 && !matches.iter().all(|node| host.is_doomed(*node)) {
            matches.retain(|node| !host.is_doomed(*node));
        }
        // With `key=`, a match need not be of the variable's class.
        let misfit = match &need.accepts {
            Accepts::Class(class) if *class != need.key => {
                matches.iter().map(|node| host.class(*node)).find(|found| !found.is_a(class))
            }
            _ => None,
        };
        let finding = match (misfit, matches.as_slice()) {
            (Some(class), _) => Finding::Mismatch(Shape::Object(class)),
            _ if need.all => Finding::Answer(Answer::Components(Rc::new(matches.into_vec()))),
            (_, []) => Finding::Nothing,
            (_, [only]) => Finding::Answer(Answer::Component(*only)),
            (_, several) => Finding::Crowded(several.to_vec()),
        };
        (finding, origin)
    }

    /// The nearest, or for an array all, from the root down.
    fn matching_ancestors<V>(&mut self, host: &H, slot: Slot, need: &Need<V>) -> (Members, Origin) {
        let (mut matches, mut origin) = (Members::new(), Origin::Nowhere);
        let mut next = self.mirror[slot].parent;
        while let Some(ancestor) = next {
            next = self.mirror[ancestor].parent;
            if self.mirror[ancestor].class(host).is_a(&need.key) {
                matches.push(self.mirror[ancestor].id);
                if !need.all {
                    origin = Origin::Component(ancestor);
                    break;
                }
            }
        }
        matches.reverse();
        (matches, origin)
    }

    fn matching_children<V>(
        &mut self,
        host: &H,
        asker: Asker,
        parent: Option<Slot>,
        need: &Need<V>,
    ) -> (Members, Origin) {
        let Some(parent) = parent else { return (Members::new(), Origin::Nowhere) };
        let id = self.mirror[parent].id;
        // A passing question may come while the children are still entering, or already leaving.
        let is_mirrored =
            self.mirror[parent].is_in_tree() && (asker.watch.is_some() || self.has_all_children(host, parent));
        if !is_mirrored {
            return (scan_children(host, id, &need.key), Origin::Component(parent));
        }
        let mut matches = Members::from_slice(self.kin(host, parent, &need.key, asker.watch));
        if matches.len() > 1 {
            matches.sort_by_cached_key(|node| host.index(*node));
            if need.all && asker.watch.is_some() {
                host.watch_order(id);
                if let Some(family) = self.mirror[parent].family_mut() {
                    family.watch_order(asker.watch, &self.stamps);
                }
            }
        }
        (matches, Origin::Component(parent))
    }
}

fn scan_children<H: Host>(host: &H, parent: NodeId, key: &Key) -> Members {
    host.children(parent).into_iter().filter(|child| host.class(*child).is_a(key)).collect()
}

impl<H: Host> Resolver<H> {
    /// The node's first child of a class.
    pub fn component(&self, node: NodeId, key: &Key) -> Option<NodeId> {
        let mut state = self.state();
        match state.mirror.find(node).filter(|slot| state.has_all_children(&self.host, *slot)) {
            Some(slot) => match state.kin(&self.host, slot, key, None).as_slice() {
                [only] => Some(*only),
                members => members.iter().copied().min_by_key(|member| self.host.index(*member)),
            },
            None => scan_children(&self.host, node, key).first().copied(),
        }
    }

    /// The node's children of a class, in tree order.
    pub fn components(&self, node: NodeId, key: &Key) -> Vec<NodeId> {
        let mut state = self.state();
        match state.mirror.find(node).filter(|slot| state.has_all_children(&self.host, *slot)) {
            Some(slot) => {
                let mut members = state.kin(&self.host, slot, key, None).to_vec();
                members.sort_by_cached_key(|member| self.host.index(*member));
                members
            }
            None => scan_children(&self.host, node, key).into_vec(),
        }
    }

    /// A node may have another script.
    pub fn script_changed(&self, node: NodeId) {
        self.change(|state| {
            let slot = state.mirror.find_in_tree(node)?;
            let parent = state.mirror[slot].parent?;
            state.reclassify(&self.host, slot, parent);
            Some(())
        });
    }

    /// The node's children may be in another order.
    pub fn children_reordered(&self, node: NodeId) {
        self.change(|state| {
            if let Some(family) = state.mirror.find(node).and_then(|slot| state.mirror[slot].family_mut()) {
                family.tell_of_order(&mut state.told);
            }
        });
    }
}
