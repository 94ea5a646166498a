//! Checking the scene that is open in the editor.

use godot::classes::{ClassDb, Json, Script};
use godot::prelude::*;

use super::autoloads::{main_scene, read_autoloads};
use super::graphs::ModuleGraphs;
use super::model::{Model, ModelNode};
use super::scenes::Scenes;
use super::scripts::Scripts;
use super::stage::{Role, Stage};
use super::{Analysis, play};

/// Keeps what outlasts one analysis. Drop it before the editor closes.
#[derive(Default)]
pub struct LiveCheck {
    graphs: ModuleGraphs,
    /// The autoloads' files, so that the engine doesn't load them again for each edit.
    held: Vec<Gd<Resource>>,
}

impl LiveCheck {
    /// Analyses a scene from its nodes as they are now, with the project's autoloads. It runs no user code.
    pub fn analyse(&mut self, root: &Gd<Node>) -> Analysis {
        let mut scenes = Scenes::default();
        let autoloads = read_autoloads(&mut scenes);
        self.held = autoloads.iter().filter_map(|autoload| autoload.resource.clone()).collect();
        let role = Role::of(&root.get_scene_file_path().to_string(), &main_scene(), &autoloads);
        play::analyse(Stage::new(&model_of(root, &mut scenes.scripts), role, &autoloads), &mut self.graphs)
    }

    /// Takes what `check.gd -- --json=FILE` wrote. A module's static variables are null in the editor, so only from then
    /// on do analyses know its faults and tree exports. False if the text is no such report.
    pub fn learn_modules(&mut self, json: &str) -> bool {
        let mut parser = Json::new_gd();
        parser.parse(json);
        let modules = parser.get_data().try_to::<VarDictionary>().ok().and_then(|report| report.get("modules"));
        modules.and_then(|modules| self.graphs.learn(&modules.try_to().ok()?)).is_some()
    }
}

/// Of the nodes that would be saved, which are those with an owner.
fn model_of(root: &Gd<Node>, scripts: &mut Scripts) -> Model {
    let mut model = Model::default();
    let mut pending = vec![(root.clone(), None)];
    while let Some((node, parent)) = pending.pop() {
        if parent.is_some() && node.get_scene_instance_load_placeholder() {
            model.add(parent, ModelNode::new(&node.get_name().to_string(), "InstancePlaceholder"));
            continue;
        }
        let index = model.add(parent, node_of(&node, scripts));
        let children: Vec<_> = node.get_children().iter_shared().filter(|child| child.get_owner().is_some()).collect();
        pending.extend(children.into_iter().rev().map(|child| (child, Some(index))));
    }
    model
}

fn node_of(live: &Gd<Node>, scripts: &mut Scripts) -> ModelNode {
    let mut node = ModelNode::new(&live.get_name().to_string(), &live.get_class().to_string());
    let script: Option<Gd<Script>> = live.get_script();
    node.script = script.clone().map(|script| scripts.read(&script.upcast()));
    for property in node.wiring_properties() {
        // The class's own getter, unlike `get`, never reaches a tool script's `_get`.
        let value = ClassDb::singleton().class_get_property(live, *property);
        node.set(property, if property.ends_with("nodes") { as_paths(live, &value) } else { value });
    }
    // A tool script's variable may have a getter, while a placeholder only stores values.
    if script.is_some_and(|script| !script.is_tool()) {
        let provided: Vec<_> = node.provided_properties().cloned().collect();
        provided.iter().for_each(|name| node.set(name.name(), live.get(name.name())));
    }
    node
}

/// A list of nodes as a scene would save it.
fn as_paths(from: &Gd<Node>, nodes: &Variant) -> Variant {
    let top = |node: &Gd<Node>| std::iter::successors(Some(node.clone()), |node| node.get_parent()).last();
    let path = |node: Variant| match node.try_to::<Gd<Node>>() {
        Ok(node) if top(&node) == top(from) => from.get_path_to(&node).to_variant(),
        _ => Variant::nil(),
    };
    if let Ok(nodes) = nodes.try_to::<AnyDictionary>() {
        let mut paths = VarDictionary::new();
        nodes.iter_shared().for_each(|(name, node)| paths.set(&name, &path(node)));
        return paths.to_variant();
    }
    nodes
        .try_to::<AnyArray>()
        .map(|nodes| nodes.iter_shared().map(path).collect::<VarArray>().to_variant())
        .unwrap_or_default()
}
