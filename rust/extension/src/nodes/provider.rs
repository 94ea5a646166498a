use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use heirloom_core::{Gift, Key, NodeId};
use rustc_hash::FxHashMap;

use super::Scope;
use super::containers::assign;
use crate::editor::warnings;
use crate::reflect::{gift_of, is_alive, key_of};
use crate::tree::{id_of, path_of};
use crate::{output, runtime};

/// Provides resources, nodes and values that are set in the Inspector.
///
/// They are read each time that the node enters the tree, and whenever a property is assigned while it is there. After
/// changing a list in place, call `Heirloom.provided` with this node.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct HeirloomProvider {
    /// Resources to provide, each by its class.
    #[export]
    #[var(set = set_resources)]
    resources: Array<Option<Gd<Resource>>>,
    /// Nodes to provide, each by its class.
    #[export]
    #[var(set = set_nodes)]
    nodes: Array<Option<Gd<Node>>>,
    /// Values of any type to provide, each by its name.
    #[export]
    #[var(set = set_values)]
    values: Dictionary<StringName, Variant>,
    /// Nodes to provide, each by a name.
    #[export]
    #[var(set = set_named_nodes)]
    named_nodes: Dictionary<StringName, Option<Gd<Node>>>,
    /// Makes these stand-ins, for running a scene alone: they answer only if no other ancestor or autoload does.
    #[export]
    #[var(set = set_fallback)]
    fallback: bool,
    /// Whom it provides for: `SCOPE_SELF` or `SCOPE_PARENT`.
    #[export(enum = (Self = 0, Parent = 1))]
    #[var(set = set_scope)]
    scope: i32,
    /// The node that has its values now.
    lent_to: Option<NodeId>,
    /// The keys of the objects among its values. A node that is freed no longer tells its class, but must count as absent.
    keys_of: FxHashMap<InstanceId, Vec<Key>>,
    base: Base<Node>,
}

#[godot_api]
impl HeirloomProvider {
    /// It provides for its own descendants.
    #[constant]
    const SCOPE_SELF: i32 = Scope::Descendants as i32;
    /// It provides as if its parent did, for as long as it is that node's child.
    #[constant]
    const SCOPE_PARENT: i32 = Scope::Parent as i32;

    /// Emitted when its values have been provided: each time that it enters the tree, and after each change.
    #[signal]
    fn provided();

    /// Sets `resources`.
    #[func]
    fn set_resources(&mut self, resources: Array<Option<Gd<Resource>>>) {
        self.change(|it| std::mem::replace(&mut it.resources, resources));
    }

    /// Sets `nodes`.
    #[func]
    fn set_nodes(&mut self, nodes: Array<Option<Gd<Node>>>) {
        self.change(|it| it.nodes = nodes);
    }

    /// Sets `values`.
    #[func]
    fn set_values(&mut self, values: Dictionary<StringName, Variant>) {
        self.change(|it| std::mem::replace(&mut it.values, values));
    }

    /// Sets `named_nodes`.
    #[func]
    fn set_named_nodes(&mut self, named_nodes: Dictionary<StringName, Option<Gd<Node>>>) {
        self.change(|it| it.named_nodes = named_nodes);
    }

    /// Sets `fallback`.
    #[func]
    fn set_fallback(&mut self, fallback: bool) {
        self.change(|it| it.fallback = fallback);
    }

    /// Sets `scope`.
    #[func]
    fn set_scope(&mut self, scope: i32) {
        match Scope::try_from_godot(scope) {
            Ok(_) => self.change(|it| it.scope = scope),
            Err(_) => output::error(format!("{scope} is not a `scope`. Use `SCOPE_SELF` or `SCOPE_PARENT`.")),
        }
    }
}

#[godot_api]
impl INode for HeirloomProvider {
    // An assignment ends here and not in a setter, which stays borrowed: a callback that follows may free this node.
    #[func(gd_self)]
    fn on_set(mut this: Gd<Self>, property: StringName, value: Variant) -> bool {
        let old = match property.to_string().as_str() {
            "resources" => assign(&mut this.bind_mut().resources, &value),
            "nodes" => assign(&mut this.bind_mut().nodes, &value),
            "values" => assign(&mut this.bind_mut().values, &value),
            "named_nodes" => assign(&mut this.bind_mut().named_nodes, &value),
            "fallback" => assign(&mut this.bind_mut().fallback, &value),
            "scope" if value.try_to::<Scope>().is_ok() => assign(&mut this.bind_mut().scope, &value),
            _ => None,
        };
        old.map(|old| Self::changed(this, old)).is_some()
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut found = warnings::of(&self.base());
        let is_empty =
            self.resources.is_empty() && self.nodes.is_empty() && self.values.is_empty() && self.named_nodes.is_empty();
        // A script that extends it may fill it in.
        if is_empty && self.base().get_script().is_none() {
            found.push("This provides nothing. Add resources, nodes or values in the Inspector.");
        }
        found.extend(Scope::warning(self.scope, &self.base()));
        found
    }

    // Notifications, unlike `_enter_tree`, still come when a script extends this class and overrides that.
    fn on_notification(&mut self, what: NodeNotification) {
        if !matches!(
            what,
            NodeNotification::ENTER_TREE | NodeNotification::POST_ENTER_TREE | NodeNotification::EXIT_TREE
        ) || !runtime::is_game()
        {
            return;
        }
        let mut this = self.to_gd();
        let _unborrowed = self.base_mut();
        match what {
            NodeNotification::ENTER_TREE => runtime::with(|resolver| resolver.hold(|| Self::lend(this))),
            NodeNotification::POST_ENTER_TREE => this.signals().provided().emit(),
            _ => {
                // What it provides itself lasts, like any node's values. Its parent has them only while it is there.
                let id = id_of(&this);
                let lent_to = this.bind_mut().lent_to.take().filter(|node| *node != id);
                if let Some(parent) = lent_to {
                    runtime::with(|resolver| resolver.hold(|| resolver.lend(id, parent, Vec::new(), false)));
                }
            }
        }
    }
}

impl HeirloomProvider {
    /// `set` returns what it replaces.
    fn change<Old>(&mut self, set: impl FnOnce(&mut Self) -> Old) {
        let old = set(self);
        let this = self.to_gd();
        let _unborrowed = self.base_mut();
        Self::changed(this, old);
    }

    /// Dropping the `old` value may run a destructor, so nothing may be borrowed.
    fn changed<Old>(mut this: Gd<Self>, old: Old) {
        drop(old);
        if !this.is_instance_valid() {
            return;
        }
        if runtime::is_main_thread() {
            this.update_configuration_warnings();
            Self::provide_again(this);
        } else if this.bind().lent_to.is_some() {
            output::error("a `HeirloomProvider` in the tree was changed on another thread. Use `set_deferred`.");
        }
    }

    /// Reads the properties anew, if the node has provided them before.
    pub fn provide_again(this: Gd<Self>) {
        if this.bind().lent_to.is_none() {
            return;
        }
        runtime::with(|resolver| resolver.batch(|| Self::lend(this.clone())));
        if this.is_instance_valid() {
            this.signals().provided().emit();
        }
    }

    fn lend(mut this: Gd<Self>) {
        let (id, node) = (id_of(&this), this.clone().upcast::<Node>());
        let (scope, fallback) = (Scope::try_from_godot(this.bind().scope).unwrap_or_default(), this.bind().fallback);
        let Some(provider) = scope.provider(&node).map(|provider| id_of(&provider)) else { return };
        let report = |reason| output::error(format!("{}: {reason}", path_of(&node)));
        let known = std::mem::take(&mut this.bind_mut().keys_of);
        let gifts = Self::gifts_knowing(|property| node.get(property), |freed| known.get(&freed).cloned());
        let gifts: Vec<_> = gifts.into_iter().filter_map(|gift| gift.map_err(report).ok()).collect();
        let keys_of = gifts.iter().filter_map(|gift| Some((gift.value.object_id_unchecked()?, gift.keys.clone())));
        this.bind_mut().keys_of = keys_of.collect();
        let before = this.bind_mut().lent_to.replace(provider).unwrap_or(id);
        runtime::with(|resolver| {
            if before != provider {
                resolver.lend(id, before, Vec::new(), false);
            }
            resolver.lend(id, provider, gifts, fallback);
        });
    }

    /// Each entry of the four lists, or what is wrong with it. They are read as Variants, since a node may have been freed.
    pub fn gifts(property: impl Fn(&str) -> Variant) -> Vec<Result<Gift<Variant>, String>> {
        Self::gifts_knowing(property, |_| None)
    }

    fn gifts_knowing(
        property: impl Fn(&str) -> Variant,
        keys_of_freed: impl Fn(InstanceId) -> Option<Vec<Key>>,
    ) -> Vec<Result<Gift<Variant>, String>> {
        let gift = |list: &str, place: &dyn std::fmt::Display, value: &Variant, key: &Variant| match gift_of(value, key)
        {
            Err(_) if value.is_nil() => Err(format!("entry {place} of `{list}` is empty. Fill it in, or remove it.")),
            Err(reason) => match value.object_id_unchecked().filter(|_| !is_alive(value)).and_then(&keys_of_freed) {
                Some(keys) => Ok(Gift { keys: key_of(key).map_or(keys, |key| vec![key]), value: value.clone() }),
                None => Err(format!("in entry {place} of `{list}`, {reason}")),
            },
            gift => gift,
        };
        let mut gifts = Vec::new();
        for list in ["resources", "nodes"] {
            let Ok(values) = property(list).try_to::<AnyArray>() else { continue };
            gifts.extend(
                values.iter_shared().enumerate().map(|(place, value)| gift(list, &place, &value, &Variant::nil())),
            );
        }
        for list in ["values", "named_nodes"] {
            let Ok(values) = property(list).try_to::<AnyDictionary>() else { continue };
            gifts.extend(values.iter_shared().map(|(name, value)| gift(list, &format!("`{name}`"), &value, &name)));
        }
        gifts
    }
}
