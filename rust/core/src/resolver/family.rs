//! A parent's children by class. It is made when a component is first looked for, and then kept up to date.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::mirror::{Place, Slot};
use super::state::State;
use super::watchers::{Stamps, Watch, Watchers};
use crate::{Host, Key, NodeId};

/// With more children than this, one pass lists them under all their classes. With fewer, a pass for each key is cheaper.
const FEW_CHILDREN: usize = 16;

pub type Members = SmallVec<[NodeId; 2]>;

#[derive(Default)]
pub struct Kin {
    /// In no order.
    members: Members,
    /// Where each member is, once one has left a long list.
    places: Option<Box<FxHashMap<NodeId, usize>>>,
    watchers: Watchers,
}

#[derive(Default)]
pub struct Family {
    by_class: FxHashMap<Key, Kin>,
    /// A key that isn't listed has no members.
    complete: bool,
    order_watchers: Watchers,
    /// The size when the engine last said that the order had changed, which it also says of each addition and removal.
    size_when_ordered: usize,
    /// How many children are in the mirror.
    size: usize,
    /// The engine says when a child's script is replaced. That costs a connection each, so only look-ups ask for it.
    watches_scripts: bool,
}

impl Kin {
    fn add(&mut self, id: NodeId) {
        if let Some(places) = &mut self.places {
            places.insert(id, self.members.len());
        }
        self.members.push(id);
    }

    fn remove(&mut self, id: NodeId) {
        if self.places.is_none() && self.members.len() > FEW_CHILDREN {
            self.places = Some(Box::new(self.members.iter().copied().zip(0..).collect()));
        }
        let place = match &mut self.places {
            Some(places) => places.remove(&id),
            None => self.members.iter().position(|member| *member == id),
        };
        let Some(place) = place else { return };
        self.members.swap_remove(place);
        if let (Some(places), Some(moved)) = (&mut self.places, self.members.get(place)) {
            places.insert(*moved, place);
        }
    }
}

impl Family {
    pub fn watch_order(&mut self, watch: Option<Watch>, stamps: &Stamps) {
        self.size_when_ordered = self.size;
        self.order_watchers.add(watch, stamps);
    }

    pub fn tell_of_order(&mut self, told: &mut Vec<Watch>) {
        if std::mem::replace(&mut self.size_when_ordered, self.size) == self.size {
            self.order_watchers.tell(told);
        }
    }
}

impl<H: Host> State<H> {
    /// The children of a node in the tree that are of a class.
    pub fn kin(&mut self, host: &H, parent: Slot, key: &Key, watch: Option<Watch>) -> &Members {
        let mut family = self.take_family(parent);
        if !family.by_class.contains_key(key) {
            self.list_kin(host, parent, key, &mut family);
        }
        let family = self.mirror[parent].roles().family.insert(family);
        let kin = family.by_class.get_mut(key).expect("the key was just listed");
        kin.watchers.add(watch, &self.stamps);
        &kin.members
    }

    fn take_family(&mut self, parent: Slot) -> Box<Family> {
        let family = self.mirror[parent].roles().family.take();
        family.unwrap_or_else(|| {
            let size = self.mirror.children(parent).count();
            let by_class = FxHashMap::with_capacity_and_hasher(size.min(FEW_CHILDREN), Default::default());
            Box::new(Family { size, by_class, ..Family::default() })
        })
    }

    /// Whether the family can answer a look-up. It can't while a child is in its `_enter_tree`, or on its way out.
    #[inline]
    pub fn has_all_children(&mut self, host: &H, parent: Slot) -> bool {
        if self.mirror[parent].place != Place::Settled {
            return false;
        }
        let family = self.take_family(parent);
        let family = self.mirror[parent].roles().family.insert(family);
        let size = family.size;
        if !std::mem::replace(&mut family.watches_scripts, true) {
            for child in self.mirror.children(parent).collect::<Vec<_>>() {
                host.watch_script(self.mirror[child].id);
                self.reclassify(host, child, parent);
            }
            self.hold_told();
        }
        size == host.child_count(self.mirror[parent].id)
    }

    fn list_kin(&mut self, host: &H, parent: Slot, key: &Key, family: &mut Family) {
        let lists_all = !family.complete && family.size > FEW_CHILDREN;
        let (mut members, mut others) = (Members::new(), FxHashMap::<Key, Kin>::default());
        let mut next = self.mirror.first_child(parent).filter(|_| !family.complete);
        while let Some(child) = next {
            next = self.mirror.next_sibling(child);
            let id = self.mirror[child].id;
            let class = self.mirror[child].class(host);
            if class.is_a(key) {
                members.push(id);
            }
            if lists_all {
                let unlisted = class.lineage().iter().filter(|class| !family.by_class.contains_key(class));
                unlisted.for_each(|class| others.entry(class.clone()).or_default().members.push(id));
            }
        }
        if lists_all {
            family.complete = true;
            family.by_class.extend(others);
        }
        family.by_class.insert(key.clone(), Kin { members, ..Kin::default() });
    }

    #[inline]
    pub fn join_family(&mut self, host: &H, child: Slot, parent: Slot) {
        let Some(family) = self.mirror[parent].family_mut() else { return };
        family.size += 1;
        if family.watches_scripts {
            host.watch_script(self.mirror[child].id);
        }
        self.update_family(host, child, parent, Kin::add);
    }

    #[inline]
    pub fn leave_family(&mut self, host: &H, child: Slot, parent: Slot) {
        let Some(family) = self.mirror[parent].family_mut() else { return };
        family.size -= 1;
        self.update_family(host, child, parent, Kin::remove);
    }

    /// Lists a child anew, if its script has been replaced.
    pub fn reclassify(&mut self, host: &H, child: Slot, parent: Slot) {
        let class = host.class(self.mirror[child].id);
        if self.mirror[child].class(host).lineage() != class.lineage() {
            self.leave_family(host, child, parent);
            self.mirror[child].forget_class();
            self.join_family(host, child, parent);
        }
    }

    #[inline]
    fn update_family(&mut self, host: &H, child: Slot, parent: Slot, update: impl Fn(&mut Kin, NodeId)) {
        let (id, class) = (self.mirror[child].id, self.mirror[child].class(host).clone());
        let Some(family) = self.mirror[parent].family_mut() else { return };
        for key in class.lineage() {
            if family.complete && !family.by_class.contains_key(key) {
                family.by_class.insert(key.clone(), Kin::default());
            }
            if let Some(kin) = family.by_class.get_mut(key) {
                update(kin, id);
                kin.watchers.tell(&mut self.told);
            }
        }
    }
}
