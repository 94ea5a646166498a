//! A tree of nodes as data: what a scene would be once instantiated.

use std::rc::Rc;

use godot::prelude::*;
use heirloom_core::{Class, Key};
use rustc_hash::FxHashMap;

use super::scripts::{Attached, ScriptFacts};
use crate::classes::class_named;

/// A node's place in [`Model::nodes`]. The root's is 0, and a parent's is less than its children's.
pub type Index = usize;

/// The properties of our nodes that decide the wiring.
const WIRING: [(&str, &[&str]); 3] = [
    ("HeirloomProvider", &["resources", "nodes", "values", "named_nodes", "fallback", "scope"]),
    ("HeirloomDependent", &["dependencies"]),
    ("HeirloomModuleHost", &["root_module", "autostart", "scope"]),
];

#[derive(Default)]
pub struct Model {
    pub nodes: Vec<ModelNode>,
    by_name: FxHashMap<(Index, Rc<str>), Index>,
}

#[derive(Clone)]
pub struct ModelNode {
    pub name: Rc<str>,
    pub parent: Option<Index>,
    pub children: Vec<Index>,
    pub native: Class,
    pub script: Option<Attached>,
    /// Those of [`wiring_properties`](Self::wiring_properties) that are set. A node is held as its path from this one.
    properties: Vec<(Key, Variant)>,
}

/// Where a `HeirloomProvider` lists a node.
pub enum Entry {
    /// In `nodes`.
    Place(usize),
    /// In `named_nodes`.
    Name(String),
}

impl ModelNode {
    /// Godot, too, makes a plain node for a class that it doesn't know.
    pub fn new(name: &str, native: &str) -> Self {
        let native = class_named(&Key::new(native)).or_else(|| class_named(&"Node".into()));
        let native = native.unwrap_or_else(|| Class::new(Vec::new(), []));
        ModelNode {
            name: name.into(),
            parent: None,
            children: Vec::new(),
            native,
            script: None,
            properties: Vec::new(),
        }
    }

    pub fn is(&self, native: &str) -> bool {
        self.native.lineage().iter().any(|key| key.name() == native)
    }

    /// Its script, if that could be read.
    pub fn facts(&self) -> Option<&ScriptFacts> {
        match &self.script {
            Some(Attached::Read(facts)) => Some(facts),
            _ => None,
        }
    }

    /// False if it has a script that could not be read.
    pub fn is_read(&self) -> bool {
        self.script.is_none() || self.facts().is_some()
    }

    pub fn class(&self) -> Class {
        self.facts().map_or_else(|| self.native.clone(), |facts| facts.class_on(&self.native))
    }

    /// The properties of its native class that decide the wiring.
    pub fn wiring_properties(&self) -> &'static [&'static str] {
        WIRING.iter().find(|(class, _)| self.is(class)).map_or(&[], |(_, names)| names)
    }

    /// The `PROVIDE` variables, which a scene may set too.
    pub fn provided_properties(&self) -> impl Iterator<Item = &Key> {
        self.facts().into_iter().flat_map(|facts| facts.provided.keys())
    }

    /// Nil if it is not set.
    pub fn get(&self, property: &str) -> Variant {
        self.properties.iter().find(|(name, _)| name.name() == property).map(|(_, it)| it.clone()).unwrap_or_default()
    }

    pub fn set(&mut self, property: &str, value: Variant) {
        self.properties.retain(|(name, _)| name.name() != property);
        self.properties.push((Key::new(property), value));
    }
}

impl Model {
    pub fn add(&mut self, parent: Option<Index>, node: ModelNode) -> Index {
        let index = self.nodes.len();
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
            self.by_name.entry((parent, Rc::clone(&node.name))).or_insert(index);
        }
        self.nodes.push(ModelNode { parent, children: Vec::new(), ..node });
        index
    }

    /// Adds a copy of `other`, with its root renamed, and returns where that is.
    pub fn graft(&mut self, parent: Option<Index>, name: &str, other: &Model) -> Index {
        self.graft_only(parent, name, other, |_| true)
    }

    /// The same, but without the nodes that are not kept, or what is below them.
    pub fn graft_only(
        &mut self,
        parent: Option<Index>,
        name: &str,
        other: &Model,
        is_kept: impl Fn(Index) -> bool,
    ) -> Index {
        let root = self.add(parent, ModelNode { name: name.into(), ..other.nodes[0].clone() });
        let mut pending = vec![(0, root)];
        while let Some((original, copy)) = pending.pop() {
            for &child in other.nodes[original].children.iter().filter(|child| is_kept(**child)) {
                pending.push((child, self.add(Some(copy), other.nodes[child].clone())));
            }
        }
        root
    }

    /// Moves a node that was just added to a place among its siblings.
    pub fn move_last_child(&mut self, parent: Index, place: usize) {
        if let Some(later) = self.nodes[parent].children.get_mut(place..).filter(|later| !later.is_empty()) {
            later.rotate_right(1);
        }
    }

    /// Follows a relative `NodePath`.
    pub fn find(&self, from: Index, path: &str) -> Option<Index> {
        path.split('/').try_fold(from, |at, name| match name {
            "." => Some(at),
            ".." => self.nodes[at].parent,
            _ => match name.strip_prefix('%') {
                Some(unique) => self.nearest_named(at, unique),
                None => self.by_name.get(&(at, name.into())).copied(),
            },
        })
    }

    fn nearest_named(&self, from: Index, name: &str) -> Option<Index> {
        let named = |top| self.subtree(top).into_iter().find(|index| *self.nodes[*index].name == *name);
        std::iter::once(from).chain(self.ancestors(from)).find_map(named)
    }

    /// The nearest first.
    pub fn ancestors(&self, index: Index) -> impl Iterator<Item = Index> {
        std::iter::successors(self.nodes[index].parent, |at| self.nodes[*at].parent)
    }

    /// A node and all below it, in tree order.
    pub fn subtree(&self, top: Index) -> Vec<Index> {
        let (mut order, mut pending) = (Vec::new(), vec![top]);
        while let Some(index) = pending.pop() {
            order.push(index);
            pending.extend(self.nodes[index].children.iter().rev());
        }
        order
    }

    /// The nodes that a `HeirloomProvider` lists, with `None` where there is no such node.
    pub fn listed_nodes(&self, provider: Index) -> Vec<(Entry, Option<Index>)> {
        let node = &self.nodes[provider];
        let find = |path: Variant| self.find(provider, &path.try_to::<NodePath>().ok()?.to_string());
        let mut listed = Vec::new();
        if let Ok(paths) = node.get("nodes").try_to::<AnyArray>() {
            listed.extend(paths.iter_shared().enumerate().map(|(place, path)| (Entry::Place(place), find(path))));
        }
        if let Ok(paths) = node.get("named_nodes").try_to::<AnyDictionary>() {
            listed.extend(paths.iter_shared().map(|(name, path)| (Entry::Name(name.to_string()), find(path))));
        }
        listed
    }
}
