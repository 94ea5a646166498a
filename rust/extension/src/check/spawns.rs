//! Where a scene's nodes are sure to add other scenes.

use std::rc::Rc;

use heirloom_core::check::{Subject, Term};

use super::meaning::{Meaning, any_entry, scenes_in};
use super::model::{Index, Model};

pub struct Spawn {
    pub spawner: Index,
    /// The node that the instance is added to.
    pub parent: Index,
    /// It may be any of these.
    pub scenes: Rc<[String]>,
    /// Such as `res://level.gd:12`.
    pub cause: String,
}

pub fn spawns_of(model: &Model, spawner: Index) -> Vec<Spawn> {
    let (node, mut spawns) = (&model.nodes[spawner], Vec::new());
    let mut add = |parent, scenes: &[Term], cause: &str| {
        spawns.extend(scenes_in(scenes).map(|scenes| Spawn {
            spawner,
            parent,
            scenes: Rc::clone(scenes),
            cause: cause.into(),
        }));
    };
    if let Some(parent) = model.spawn_parent(spawner) {
        add(parent, &any_entry(&node.get("_spawnable_scenes")), "its spawn list");
    }
    let (meaning, leads) = (Meaning::on(node), node.facts().into_iter().flat_map(|facts| &facts.leads));
    for lead in leads.filter(|lead| lead.call.function.is_some() && !lead.is_overridden) {
        let Subject::Node(children) = &lead.call.subject else { continue };
        let [Term::At(path)] = &meaning.of(&lead.call.targets, &lead.source)[..] else { continue };
        let Some(parent) = model.find(spawner, path).filter(|_| !path.contains("..")) else { continue };
        for child in meaning.of(children, &lead.source) {
            if let Term::Instance(scenes) = child {
                add(parent, &scenes, &format!("{}:{}", lead.source.path, lead.call.line));
            }
        }
    }
    spawns
}
