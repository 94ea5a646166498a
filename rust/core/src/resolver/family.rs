//! A parent's children by class. It is made when a component is first looked for, and then kept up to date.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::mirror::{Place, Slot};
use super::state::State;
use super::watchers::{Watch, Watchers};
use crate::{Host, Key, NodeId};

/// With more children than this, one pass lists them under all their classes. With fewer, a pass for each key is cheaper.
const FEW_CHILDREN: usize = 16;

pub type Members = SmallVec<[NodeId; 2]>;

#[derive(Default)]
pub struct Kin {
    /// In no order.
    pub members: Members,
    pub watchers: Watchers,
}

#[derive(Default)]
pub struct Family {
    by_class: FxHashMap<Key, Kin>,
    /// A key that isn't listed has no members.
    complete: bool,
    pub order_watchers: Watchers,
    /// How many children are in the mirror.
    size: usize,
    /// The engine says when a child's script is replaced. That costs a connection each, so only look-ups ask for it.
    watches_scripts: bool,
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
        let mut family = self.take_family(parent);
        if !std::mem::replace(&mut family.watches_scripts, true) {
            self.mirror.children(parent).for_each(|child| host.watch_script(self.mirror[child].id));
        }
        let id = self.mirror[parent].id;
        self.mirror[parent].roles().family.insert(family).size == host.child_count(id)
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
        family.by_class.insert(key.clone(), Kin { members, watchers: Watchers::default() });
    }

    #[inline]
    pub fn join_family(&mut self, host: &H, child: Slot, parent: Slot) {
        let Some(family) = self.mirror[parent].family_mut() else { return };
        family.size += 1;
        if family.watches_scripts {
            host.watch_script(self.mirror[child].id);
        }
        self.update_family(host, child, parent, |members, id| members.push(id));
    }

    #[inline]
    pub fn leave_family(&mut self, host: &H, child: Slot, parent: Slot) {
        let Some(family) = self.mirror[parent].family_mut() else { return };
        family.size -= 1;
        self.update_family(host, child, parent, |members, id| {
            if let Some(place) = members.iter().rposition(|member| *member == id) {
                members.swap_remove(place);
            }
        });
    }

    #[inline]
    fn update_family(&mut self, host: &H, child: Slot, parent: Slot, update: impl Fn(&mut Members, NodeId)) {
        let (id, class) = (self.mirror[child].id, self.mirror[child].class(host).clone());
        let Some(family) = self.mirror[parent].family_mut() else { return };
        for key in class.lineage() {
            if family.complete && !family.by_class.contains_key(key) {
                family.by_class.insert(key.clone(), Kin::default());
            }
            if let Some(kin) = family.by_class.get_mut(key) {
                update(&mut kin.members, id);
                kin.watchers.tell(&mut self.told);
            }
        }
    }
}
