//! A scene where it would be played: below the window, after the autoloads.

use std::ops::Range;

use heirloom_core::{Class, NodeId};

use super::autoloads::Autoload;
use super::model::{Index, Model, ModelNode};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Main,
    /// With its place in the project's order.
    Autoload(usize),
    /// It is put in some other scene, or loaded by code.
    Part,
}

pub struct Stage {
    pub model: Model,
    pub role: Role,
    /// The nodes of the scene itself, its root first.
    pub scene: Range<Index>,
    /// Their roots, in project order.
    pub autoloads: Vec<Index>,
    /// The unknown node that a [`Role::Part`] is added to.
    pub outside: Option<Index>,
    /// By node.
    pub classes: Vec<Class>,
    /// Each node's place among its siblings.
    pub places: Vec<usize>,
}

impl Role {
    pub fn of(path: &str, main_scene: &str, autoloads: &[Autoload]) -> Self {
        match autoloads.iter().position(|autoload| autoload.path == path) {
            _ if !path.is_empty() && path == main_scene => Role::Main,
            Some(place) => Role::Autoload(place),
            None => Role::Part,
        }
    }
}

impl Stage {
    pub fn new(scene: &Model, role: Role, autoloads: &[Autoload]) -> Self {
        let mut model = Model::default();
        let window = Some(model.add(None, ModelNode::new("root", "Window")));
        let (mut roots, mut first) = (Vec::new(), None);
        for (place, autoload) in autoloads.iter().enumerate() {
            let is_scene = role == Role::Autoload(place);
            roots.push(model.graft(window, &autoload.name, if is_scene { scene } else { &autoload.outline }));
            first = first.or(is_scene.then_some(roots[place]));
        }
        let outside = (role == Role::Part).then(|| model.add(window, ModelNode::new("", "Node")));
        let first = first.unwrap_or_else(|| model.graft(outside.or(window), &scene.nodes[0].name, scene));
        let mut places = vec![0; model.nodes.len()];
        for (place, child) in model.nodes.iter().flat_map(|node| node.children.iter().enumerate()) {
            places[*child] = place;
        }
        let classes = model.nodes.iter().map(ModelNode::class).collect();
        Stage { model, role, scene: first..first + scene.nodes.len(), autoloads: roots, outside, classes, places }
    }

    pub fn node(&self, index: Index) -> &ModelNode {
        &self.model.nodes[index]
    }

    /// From the scene's root, or for a node outside the scene, absolute.
    pub fn path(&self, index: Index) -> String {
        let (root, is_inside) = (self.scene.start, self.scene.contains(&index));
        let upwards = std::iter::once(index).chain(self.model.ancestors(index));
        let mut names: Vec<_> = upwards.take_while(|at| *at != root).map(|at| &*self.node(at).name).collect();
        names.reverse();
        match names.join("/") {
            _ if Some(index) == self.outside => "..".into(),
            _ if index == root => ".".into(),
            path if is_inside => path,
            path => format!("/{path}"),
        }
    }

    /// How a message names the node.
    pub fn label(&self, index: Index) -> String {
        match index {
            _ if Some(index) == self.outside => "the scene's parent".into(),
            _ if index == self.scene.start => self.node(index).name.to_string(),
            _ => self.path(index),
        }
    }
}

/// The resolver keeps the id 0 for itself.
pub fn id_at(index: Index) -> NodeId {
    NodeId(index as u64 + 1)
}

pub fn index_of(node: NodeId) -> Index {
    node.0 as Index - 1
}
