//! What only the whole project tells: which scenes the game changes to, which keys anything could provide, and what code
//! may do to scenes other than its own.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use heirloom_core::check::{Act, Code, Term};
use heirloom_core::{Key, closest};
use rustc_hash::{FxHashMap, FxHashSet};

use super::autoloads::Autoload;
use super::entering::Wiring;
use super::leads::Lead;
use super::meaning::{Meaning, entries_of, scenes_in};
use super::model::Model;
use super::scripts::ScriptFacts;
use super::source::Source;
use super::stage::Stage;
use super::suppliers::Suppliers;
use crate::classes::key_of;

/// When a call in one scene may concern another.
enum Reach {
    /// It is made on the root or an autoload, which outlast a scene.
    Always,
    /// It is made on an ancestor, so it counts if code adds its node.
    IfAdded,
    /// It is made on any node, so it counts where a script names this class, or preloads its file.
    IfNamed(String),
}

#[derive(Default)]
pub struct Survey {
    pub roots: BTreeSet<String>,
    /// If not, some file or call may provide any key.
    pub knows_all_keys: bool,
    keys: FxHashSet<Key>,
    /// The leads whose keys can't be listed.
    unlisted: Vec<Rc<Lead>>,
    far: Vec<(Reach, Rc<Lead>)>,
    /// The keys that a scene provides on the node that it is added to, each with a sentence about that.
    lent: FxHashMap<Key, String>,
    /// What may add children to a node of any scene.
    adders: Vec<Rc<Lead>>,
    /// By scene, what is done to its instances.
    on_instances: FxHashMap<String, Vec<Rc<Lead>>>,
    /// Each is listed once, however many nodes have its script.
    listed: FxHashSet<(*const Lead, String)>,
    /// Each is gone through once, however many nodes pick from it.
    root_lists: FxHashMap<*const [String], Rc<[String]>>,
    attached: FxHashSet<String>,
    /// By key, `None` if something could provide it, and else the nearest spelling, if any.
    unprovided: RefCell<FxHashMap<Key, Option<Option<String>>>>,
}

impl Survey {
    pub fn add_autoload(&mut self, autoload: &Autoload) {
        self.keys.insert(Key::new(&autoload.name));
        self.keys.extend(autoload.outline.nodes[0].class().lineage().iter().filter(|key| !key.is_vague()).cloned());
    }

    pub fn add_scene(&mut self, model: &Model) {
        for node in &model.nodes {
            let Some(facts) = node.facts() else { continue };
            self.attached.insert(facts.path.clone());
            self.add_calls(&facts.leads, &Meaning::on(node));
        }
    }

    /// Adds what a scene's `HeirloomProvider`s and module hosts lend.
    pub fn add_loans(&mut self, stage: &Stage, wiring: &Wiring) {
        self.knows_all_keys &= !wiring.is_filled_by_code;
        for loan in &wiring.loans {
            for key in loan.entries.iter().flat_map(|(keys, _)| keys) {
                self.keys.insert(key.clone());
                if Some(loan.provider) == stage.outside {
                    self.lent.entry(key.clone()).or_insert_with(|| format!("{} lends it to its parent", stage.file));
                }
            }
        }
    }

    /// Call after the scenes have been added.
    pub fn add_script(&mut self, facts: &ScriptFacts) {
        self.keys.extend(facts.plan.provides.iter().flat_map(|variable| &variable.keys).cloned());
        self.knows_all_keys &= !facts.may_fill_provider() && facts.plan.callbacks.bad_provides.is_empty();
        // Code may choose any module for a host.
        if facts.base().name() == "HeirloomModule" {
            let exports = entries_of(&facts.script.get("TREE_EXPORTS")).unwrap_or_default();
            self.keys.extend(exports.iter().filter_map(|export| key_of(export).ok()));
        }
        self.add_text(facts.text.sources(), &facts.leads, &facts.script.get_global_name().to_string());
    }

    pub fn add_text(&mut self, sources: &[Source], leads: &[Rc<Lead>], class_name: &str) {
        let own = &sources[0];
        if !self.attached.contains(&*own.path) {
            self.add_calls(leads, &Meaning::in_text(sources));
        }
        for lead in leads.iter().filter(|it| it.concerns_keys() && it.source.path == own.path) {
            match lead.listed_keys() {
                _ if lead.call.act == Act::Inherit => {}
                Some(keys) => self.keys.extend(keys),
                None => self.unlisted.push(Rc::clone(lead)),
            }
            if lead.call.targets.contains(&Term::Unknown) {
                self.far.push((Reach::IfNamed(class_name.into()), Rc::clone(lead)));
            }
        }
    }

    fn add_calls(&mut self, leads: &[Rc<Lead>], meaning: &Meaning) {
        for lead in leads {
            let targets = meaning.of(&lead.call.targets, &lead.source);
            if lead.call.act == Act::ChangeScene {
                for scenes in scenes_in(&targets).filter(|_| !lead.is_overridden) {
                    if self.root_lists.insert(Rc::as_ptr(scenes), Rc::clone(scenes)).is_none() {
                        self.roots.extend(scenes.iter().cloned());
                    }
                }
                continue;
            }
            for target in &targets {
                let is_far = match target {
                    Term::Instance(scenes) | Term::Within(scenes) => {
                        for scene in scenes_in(scenes).flat_map(|paths| paths.iter()) {
                            if self.listed.insert((Rc::as_ptr(lead), scene.into())) {
                                self.on_instances.entry(scene.into()).or_default().push(Rc::clone(lead));
                            }
                        }
                        scenes_in(scenes).count() < scenes.len()
                    }
                    Term::At(path) => path.starts_with("..") && lead.concerns_keys(),
                    Term::Inside | Term::New(_) => false,
                    Term::Above | Term::Top => true,
                    _ => !lead.concerns_keys(),
                };
                if is_far && self.listed.insert((Rc::as_ptr(lead), String::new())) {
                    self.add_far(lead, target);
                }
            }
        }
    }

    fn add_far(&mut self, lead: &Rc<Lead>, target: &Term) {
        match (lead.call.act, target) {
            (Act::AddChild, _) if !lead.is_vague() => self.adders.push(Rc::clone(lead)),
            (Act::Provide | Act::Give, Term::At(_) | Term::Above) => self.far.push((Reach::IfAdded, Rc::clone(lead))),
            (Act::Provide | Act::Give, _) => self.far.push((Reach::Always, Rc::clone(lead))),
            _ => {}
        }
    }

    /// `None` if something in the project could provide the key. Otherwise the key that it may be a slip for, if any.
    pub fn unprovided(&self, key: &Key) -> Option<Option<String>> {
        if !self.knows_all_keys || self.keys.contains(key) {
            return None;
        }
        let look = || {
            let is_unprovided = !self.unlisted.iter().any(|lead| lead.may_supply(key, None));
            is_unprovided.then(|| closest(key.name(), self.keys.iter().map(Key::name)).map(String::from))
        };
        self.unprovided.borrow_mut().entry(key.clone()).or_insert_with(look).clone()
    }

    /// Why code that is not on a stage may give its nodes the key.
    pub fn for_key(&self, suppliers: &Suppliers, key: &Key) -> Option<String> {
        let (sources, adds_nodes) = (&suppliers.sources, suppliers.adds_nodes());
        let is_there = |lead: &Lead| sources.contains_key(&lead.source.path);
        let mut leads = self.far.iter().filter(|(_, lead)| lead.may_supply(key, None));
        let found = leads.find(|(reach, lead)| match reach {
            Reach::Always => true,
            Reach::IfAdded => adds_nodes && !lead.is_vague() && !is_there(lead),
            Reach::IfNamed(class) => {
                let names =
                    |code: &Code| (!class.is_empty() && code.mentions(class)) || code.preloads(&lead.source.path);
                !is_there(lead) && sources.values().any(|code| names(code))
            }
        });
        found.map(|(_, lead)| &lead.reason).or(self.lent.get(key).filter(|_| adds_nodes)).cloned()
    }

    pub fn on_instances(&self, scene: &str) -> &[Rc<Lead>] {
        self.on_instances.get(scene).map_or(&[], Vec::as_slice)
    }

    /// Why the code that instantiates a scene may give it the key.
    pub fn for_instance(&self, scene: &str, key: &Key) -> Option<String> {
        self.on_instances(scene).iter().find(|lead| lead.may_supply(key, None)).map(|lead| lead.reason.clone())
    }

    /// Why code elsewhere may add a node of this class to the scene.
    pub fn for_component(&self, scene: &str, class: &Key) -> Option<String> {
        let mut on_instances = self.on_instances(scene).iter().filter(|lead| lead.call.act == Act::AddChild);
        let lead = on_instances.find(|lead| lead.adds(class) != Some(false));
        lead.or_else(|| self.adders.iter().find(|lead| lead.adds(class) == Some(true))).map(|lead| lead.reason.clone())
    }
}
