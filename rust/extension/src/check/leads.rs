//! Whether code may supply what a scene doesn't.
//!
//! A *lead* is a call in a script's text that may supply a key or a component. It counts only if its target can be a node
//! that the asker would look at, and what it supplies can be what is asked for.

use godot::classes::Script;
use godot::prelude::*;
use heirloom_core::check::{Act, Code, Subject, Target};
use heirloom_core::{Class, Key};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entering::Wiring;
use super::model::Index;
use super::names;
use super::scripts::Attached;
use super::stage::Stage;
use crate::classes::{class_named, key_of};

pub struct Lead {
    pub act: Act,
    target: Target,
    keys: Keys,
    /// Such as "res://level.gd calls `provide`".
    reason: String,
}

enum Keys {
    Listed(Vec<Key>),
    /// Those of this class, or of a subclass.
    Related(Class),
    /// Those of the caller's class.
    Own,
    CSharpType(String),
    AnyClass,
    Any,
}

impl Lead {
    pub fn all(script: &Gd<Script>, code: &Code) -> Vec<Lead> {
        let path = script.get_path();
        let calls = code.calls.iter().map(|call| Lead {
            act: call.act,
            target: call.target.clone(),
            keys: Keys::of(&call.subject, script),
            reason: format!("{path} calls `{}`", call.name.trim_matches(['&', '"', '\''])),
        });
        let made = ["HeirloomProvider", "HeirloomModuleHost"].into_iter().filter(|class| code.creates(class));
        let made = made.map(|class| Lead {
            act: Act::Provide,
            target: Target::Own,
            keys: Keys::Any,
            reason: format!("{path} makes a `{class}`"),
        });
        calls.chain(made).collect()
    }

    pub fn concerns_keys(&self) -> bool {
        matches!(self.act, Act::Provide | Act::Fake | Act::Default)
    }

    fn may_supply(&self, key: &Key, caller: &Class) -> bool {
        match &self.keys {
            _ if !self.concerns_keys() => false,
            Keys::Listed(keys) => keys.contains(key),
            Keys::Related(class) => class.is_a(key) || class_named(key).is_some_and(|it| it.is_a(class.key())),
            Keys::Own => caller.answers().contains(key),
            Keys::CSharpType(name) => key.name().rsplit(['.', '+']).next() == Some(name),
            Keys::AnyClass => key.name().starts_with("res://") || class_named(key).is_some(),
            Keys::Any => true,
        }
    }
}

impl Keys {
    fn of(subject: &Subject, script: &Gd<Script>) -> Self {
        match subject {
            Subject::Literal(name) => Keys::Listed(vec![Key::new(name)]),
            Subject::Name(name) => {
                let class = names::class(script, name).map(|class| class.key().clone());
                let key = class.or_else(|| key_of(&names::constant(script, name)?).ok());
                key.map_or(Keys::Any, |key| Keys::Listed(vec![key]))
            }
            Subject::Instance(name) => {
                names::class(script, name).map_or(Keys::AnyClass, |it| Keys::Listed(it.answers()))
            }
            // A guard or a view is provided in the place of what it stands for.
            Subject::Typed(name) => names::class(script, name)
                .filter(|class| !["HeirloomGuard", "HeirloomView"].iter().any(|name| class.is_a(&Key::new(name))))
                .map_or(Keys::AnyClass, Keys::Related),
            Subject::Own => Keys::Own,
            Subject::CSharpType(name) => Keys::CSharpType(name.clone()),
            Subject::AnyClass => Keys::AnyClass,
            Subject::Anything => Keys::Any,
        }
    }
}

/// A stage's leads, by the nodes that they may reach.
pub struct Leads<'a> {
    stage: &'a Stage,
    wiring: &'a Wiring,
    /// By node, what its children do to it. Here and below, a script is listed once however many nodes have it.
    from_children: FxHashMap<Index, Vec<(Index, &'a Lead)>>,
    /// What may reach any node.
    far: Vec<(Index, &'a Lead)>,
    /// By node, a child whose class is not known.
    unread_children: FxHashMap<Index, String>,
}

impl<'a> Leads<'a> {
    pub fn new(stage: &'a Stage, wiring: &'a Wiring) -> Self {
        let mut leads = Leads {
            stage,
            wiring,
            from_children: FxHashMap::default(),
            far: Vec::new(),
            unread_children: FxHashMap::default(),
        };
        let mut seen = FxHashSet::default();
        for (index, node) in stage.model.nodes.iter().enumerate() {
            let Some(parent) = node.parent else { continue };
            let placeholder = || node.is("InstancePlaceholder").then(|| format!("{} is a placeholder", node.name));
            if let Some(reason) = leads.unread(index).or_else(placeholder) {
                leads.unread_children.entry(parent).or_insert(reason);
            }
            let is_in_autoload = !stage.scene.contains(&index) || stage.autoloads.contains(&stage.scene.start);
            for lead in leads.own(index).map(|(_, lead)| lead) {
                let is_far = match lead.target {
                    _ if !lead.concerns_keys() => false,
                    Target::Above | Target::Top => true,
                    Target::Unknown => is_in_autoload,
                    _ => false,
                };
                let reaches_parent = match lead.target {
                    Target::Parent => true,
                    Target::Above | Target::Unknown => lead.act == Act::AddChild,
                    _ => false,
                };
                if is_far && seen.insert((std::ptr::from_ref(lead), None)) {
                    leads.far.push((index, lead));
                } else if reaches_parent && seen.insert((std::ptr::from_ref(lead), Some(parent))) {
                    leads.from_children.entry(parent).or_default().push((index, lead));
                }
            }
        }
        leads
    }

    /// Why code may give `asker` the key. With `answerer`, whose answer won't do, only code that would take its place counts.
    pub fn for_key(&self, asker: Index, key: &Key, answerer: Option<Index>) -> Option<String> {
        let supplying = |(caller, lead): (Index, &Lead), is_in_reach: &dyn Fn(&Lead) -> bool| {
            let counts = is_in_reach(lead) && (answerer.is_none() || lead.act != Act::Default);
            (counts && lead.may_supply(key, &self.stage.classes[caller])).then(|| lead.reason.clone())
        };
        let for_itself = |lead: &Lead| match lead.target {
            Target::Own => lead.act != Act::Provide,
            Target::Below(_) => false,
            _ => true,
        };
        let on_asker = self.own(asker).find_map(|it| supplying(it, &for_itself));
        let by_child = || self.by_children(asker).find_map(|it| supplying(it, &|lead| lead.act != Act::Provide));
        let at = |provider: Index, is_above: bool| {
            let for_others = |lead: &Lead| match (lead.act, &lead.target) {
                (Act::Default, Target::Own | Target::Parent) => false,
                (Act::Provide, Target::Own | Target::Parent) => true,
                _ => is_above,
            };
            let unknown = || self.unread(provider).or_else(|| self.wiring.open.get(&provider).cloned());
            let mut leads = self.own(provider).chain(self.by_children(provider));
            leads.find_map(|it| supplying(it, &for_others)).or_else(unknown)
        };
        let above = self.stage.model.ancestors(asker).map(|provider| (provider, true));
        let autoloads = self.stage.autoloads.iter().filter(|root| **root != asker).map(|root| (*root, false));
        let mut is_past = false;
        let mut providers =
            above.chain(autoloads).take_while(|(at, _)| !std::mem::replace(&mut is_past, Some(*at) == answerer));
        (on_asker.or_else(by_child))
            .or_else(|| providers.find_map(|(provider, is_above)| at(provider, is_above)))
            .or_else(|| self.far.iter().find_map(|it| supplying(*it, &|_| true)))
    }

    /// Why `entity` may have a child that the scene doesn't show.
    pub fn for_component(&self, entity: Index) -> Option<String> {
        let name = &*self.stage.node(entity).name;
        let own = self.own(entity).filter(|(_, lead)| matches!(lead.target, Target::Own | Target::Unknown));
        let from_above = (self.stage.model.ancestors(entity).flat_map(|above| self.own(above))).filter(
            |(_, lead)| matches!(&lead.target, Target::Below(names) if names.last().is_some_and(|last| last == name)),
        );
        let adding = own.chain(self.by_children(entity)).chain(from_above).find(|(_, lead)| lead.act == Act::AddChild);
        (adding.map(|(_, lead)| lead.reason.clone()))
            .or_else(|| self.unread(entity))
            .or_else(|| self.unread_children.get(&entity).cloned())
    }

    /// Why an ancestor may be of a class that the scene doesn't show.
    pub fn for_ancestor(&self, asker: Index) -> Option<String> {
        self.stage.model.ancestors(asker).find_map(|ancestor| self.unread(ancestor))
    }

    fn own(&self, index: Index) -> impl Iterator<Item = (Index, &'a Lead)> + use<'a> {
        self.stage.node(index).facts().into_iter().flat_map(|facts| &facts.leads).map(move |lead| (index, lead))
    }

    fn by_children(&self, index: Index) -> impl Iterator<Item = (Index, &'a Lead)> {
        self.from_children.get(&index).into_iter().flatten().copied()
    }

    fn unread(&self, index: Index) -> Option<String> {
        match self.stage.node(index).script.as_ref()? {
            Attached::Read(_) => None,
            Attached::Broken(path) => Some(format!("{path} can't be read")),
            Attached::Unbuilt(path) => Some(format!("{path} was skipped")),
        }
    }
}
