//! What the test does to the tree.

use std::rc::Rc;

use heirloom_core::*;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::engine::{Offered, ROOT, Value, World};

const KEYS: [&str; 3] = ["a", "b", "c"];
const CLASSES: [&str; 4] = ["Health", "Armor", "Mover", "Plain"];

fn need(variable: usize, key: &str, relation: Relation, optional: bool, all: bool) -> Rc<Need<usize>> {
    let (name, key) = (Key::new(&format!("v{variable}")), key.into());
    Rc::new(Need { name, variable, key, relation, accepts: Accepts::Anything, optional, view: false, all })
}

impl World {
    fn chance(&self, probability: f64) -> bool {
        self.random.borrow_mut().random_bool(probability)
    }

    fn pick<T: Copy>(&self, options: &[T]) -> Option<T> {
        options.choose(&mut self.random.borrow_mut()).copied()
    }

    fn pick_node(&self, is_fit: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let all: Vec<NodeId> = self.resolver.host().nodes.borrow().keys().copied().collect();
        self.pick(&all.into_iter().filter(|node| is_fit(*node)).collect::<Vec<_>>())
    }

    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |node| self.resolver.host().parent(*node))
    }

    /// Godot refuses to change a node whose children it is walking.
    fn is_free(&self, id: NodeId) -> bool {
        self.node(id).blocked == 0
    }

    fn can_move(&self, id: NodeId) -> bool {
        let mut subtree = vec![id];
        while let Some(node) = subtree.pop() {
            if !self.is_free(node) {
                return false;
            }
            subtree.extend(self.resolver.host().children(node));
        }
        id != ROOT && self.resolver.host().parent(id).is_none_or(|parent| self.is_free(parent))
    }

    fn random_subtree(&self, depth: u32) -> NodeId {
        let mut plan = Plan::new(());
        while self.chance(0.55) {
            let relation = self.pick(&[Relation::Sibling, Relation::Child, Relation::Ancestor]).unwrap();
            let (variable, optional) = (plan.needs.len(), self.chance(0.5));
            plan.needs.push(match self.chance(0.6) {
                true => need(variable, self.pick(&KEYS).unwrap(), Relation::Provider, optional, false),
                false => need(variable, self.pick(&CLASSES[..3]).unwrap(), relation, optional, self.chance(0.3)),
            });
        }
        // Nodes that share a plan, as instances of a script do, share their lookups too.
        let model = self.pick_node(|node| self.resolver.host().plan(node).is_dependent()).filter(|_| self.chance(0.5));
        let plan = model.map_or_else(|| Rc::new(plan), |model| self.resolver.host().plan(model));
        let node = self.create(self.pick(&CLASSES).unwrap(), plan);
        while depth > 0 && self.chance(0.5) {
            self.add_child(node, self.random_subtree(depth - 1));
        }
        node
    }

    pub fn meddle(&self) {
        let meddling = &self.resolver.host().meddling;
        if meddling.get() > 0 && self.chance(0.3) {
            meddling.set(meddling.get() - 1);
            self.operate();
        }
    }

    pub fn operate(&self) -> Option<()> {
        let key = self.pick(&KEYS)?;
        let is_crowded = self.resolver.host().nodes.borrow().len() > 40;
        let choice = self.random.borrow_mut().random_range(0..12);
        match choice {
            0..3 if !is_crowded => self.add_child(self.pick_node(|node| self.is_free(node))?, self.random_subtree(2)),
            0..4 => self.free_unless_saved(self.pick_node(|node| self.can_move(node))?),
            4 => self.remove(self.pick_node(|node| self.can_move(node))?),
            5 | 6 => {
                let node = self.pick_node(|node| self.can_move(node))?;
                self.remove(node);
                let is_loose = self.resolver.host().node(node)?.parent.is_none();
                let can_adopt = |parent| self.is_free(parent) && !self.lineage(parent).any(|above| above == node);
                self.add_child(self.pick_node(|parent| is_loose && self.can_move(node) && can_adopt(parent))?, node);
            }
            7 | 8 => self.provide(self.pick_node(|_| true)?, key),
            9 if self.chance(0.4) => {
                let node = self.pick_node(|_| true)?;
                self.node(node).offers.insert(key.into(), Offered::Reserved);
                self.resolver.reserve(node, &key.into());
            }
            9 | 10 => {
                let node = self.pick_node(|node| !self.node(node).offers.is_empty())?;
                self.withdraw(node, key);
            }
            _ if self.chance(0.5) => self.reverse_children(self.pick_node(|node| self.is_free(node))?),
            _ => self.resolver.provided(self.pick_node(|node| self.node(node).ready)?),
        }
        Some(())
    }

    /// The callbacks of its removal may have freed it already, or put it somewhere else.
    fn free_unless_saved(&self, node: NodeId) {
        self.remove(node);
        if self.resolver.host().node(node).is_some_and(|node| node.parent.is_none()) && self.can_move(node) {
            self.free(node);
        }
    }

    fn provide(&self, node: NodeId, key: &str) {
        let value =
            match self.pick_node(|other| self.node(other).inside && self.is_free(other)).filter(|_| self.chance(0.3)) {
                Some(other) => Value::Node(other),
                None => {
                    let number = Rc::new(self.tick());
                    self.resolver.host().numbers.borrow_mut().push(Rc::downgrade(&number));
                    Value::Number(number)
                }
            };
        let offered = Offered::Value(value.clone(), self.tick());
        self.node(node).offers.insert(key.into(), offered);
        self.resolver.provide(node, Gift { keys: vec![key.into()], value });
    }

    fn withdraw(&self, node: NodeId, key: &str) {
        self.node(node).offers.remove(key);
        self.resolver.withdraw(node, &key.into());
    }

    pub fn free_everything(&self) {
        while let Some(node) = self.pick_node(|node| node != ROOT) {
            self.free(node);
        }
        KEYS.iter().for_each(|key| self.withdraw(ROOT, key));
    }

    /// Nodes that each wait for a link, and provide the next when they load.
    pub fn chain(&self, length: usize) -> Vec<NodeId> {
        let link = |index: usize| {
            let key = format!("link {index}");
            self.resolver.reserve(ROOT, &key.as_str().into());
            let needs = vec![need(0, &key, Relation::Provider, false, false)];
            let node = self.create("Plain", Plan { needs, ..Plan::new(()) });
            self.node(node).passes_on = Some(index + 1);
            self.add_child(ROOT, node);
            node
        };
        (0..length).map(link).collect()
    }

    pub fn provide_link(&self, index: usize) {
        let keys = vec![Key::new(&format!("link {index}"))];
        self.resolver.provide(ROOT, Gift { keys, value: Value::Number(Rc::new(index)) });
    }
}
