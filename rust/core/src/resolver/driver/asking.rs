//! The calls that ask for values and components.

use std::rc::Rc;

use super::placement::{adopt, forget, make_dependent};
use super::resolver::Resolver;
use super::state::State;
use crate::resolver::cohorts::{Member, Stage};
use crate::resolver::dependents::{Answer, Default};
use crate::resolver::explain::{self, Explainer};
use crate::resolver::lookup::{Asker, Finding, Found, children_now, look_for};
use crate::resolver::providers::Source;
use crate::resolver::schedule::Status;
use crate::resolver::tree::{Place, Slot};
use crate::{Assignment, Host, Key, Need, NodeId, PlanOf, Problem, ProvidedValue};

/// Stands for "no node": it has no ancestors, so the autoloads answer it.
pub(super) const NOBODY: NodeId = NodeId(0);

pub enum DefaultValue<V> {
    Value(V),
    /// Called through `Host::make_default` if it is needed, once for the node.
    Lazy(V),
}

impl<H: Host> Resolver<H> {
    /// Makes a node a dependent, sets its defaults, and has it load afresh unless it is entering the tree.
    pub fn depend(&self, node: NodeId, defaults: Vec<(Key, DefaultValue<H::Value>)>) {
        let take = |(key, default)| match default {
            DefaultValue::Value(value) => Some((key, Default::Value(self.take_value(value, None, None)?))),
            DefaultValue::Lazy(maker) => Some((key, Default::Lazy(self.bin.keep(maker)))),
        };
        let has_defaults = !defaults.is_empty();
        let defaults = defaults.into_iter().filter_map(take).collect();
        let plan = self.host.plan(node);
        // C# asks this in every `_Ready`, and it would take each member of a cohort off the short way for nothing.
        let is_about_to_load = |it: &Member<H>| matches!(it.stage, Stage::Entering(_)) && Rc::ptr_eq(&it.plan, &plan);
        if !has_defaults && self.state().tables.cohorts.members.get(&node).is_some_and(is_about_to_load) {
            return;
        }
        self.change(node, |state, slot| {
            make_dependent(state, &self.host, slot, Rc::clone(&plan));
            adopt(state, &self.host, slot, plan);
            reclassify(state, &self.host, node);
            state.tables.tree.watch_free(&self.host, slot);
            state.tables.dependents.set_defaults(slot, defaults);
            // One that is idle in the tree is on its way out.
            let is_idle = state.schedule.progress(slot).is_some_and(|progress| progress.status() == Status::Idle);
            if !(is_idle && self.host.is_inside_tree(node)) {
                state.schedule.request(&mut state.tables, slot, true);
            }
        });
    }

    /// The plan of a node in the tree has changed.
    pub fn replan(&self, node: NodeId) {
        let plan = self.host.plan(node);
        self.change(node, |state, slot| {
            adopt(state, &self.host, slot, plan);
            state.tables.watches.invalidate(slot);
        });
    }

    /// These nodes, which are in the tree, have other markers than before. They change together.
    pub fn scripts_reloaded(&self, nodes: &[NodeId]) {
        self.batch(|| {
            for node in nodes.iter().copied().filter(|node| self.host.exists(*node)) {
                self.replan(node);
                // A dependent's variables are read when it has loaded again.
                if !self.host.plan(node).is_dependent() {
                    self.publish(node, false);
                }
            }
        });
    }

    /// What the node would be given right now, or for no node what the autoloads give. `view` says that the caller will
    /// hand out only a view of it. Nothing, a reservation and an absent value are all `None`.
    pub fn find(
        &self,
        node: Option<NodeId>,
        key: &Key,
        view: bool,
    ) -> Result<Option<Rc<ProvidedValue<H::Value>>>, Problem> {
        let need = Need { view, ..Need::of_key(key, ()) };
        let result = self.with_found(node, &need, |explainer, slot, found| match &found.0 {
            Finding::Answer(Answer::Value(value)) => Ok(Some(Rc::clone(value))),
            Finding::AmbiguousValue(_) | Finding::Restricted(_) => {
                Err(explain::problem_of(explainer, slot, &need, &found))
            }
            _ => Ok(None),
        });
        self.bin.empty();
        result
    }

    /// Whether the key's answer is a node that is away from the tree for now, or is reserved.
    pub fn is_unavailable(&self, node: NodeId, key: &Key) -> bool {
        let need = Need { view: true, ..Need::of_key(key, ()) };
        self.with_found(Some(node), &need, |_, _, (finding, _)| {
            !matches!(finding, Finding::Answer(_)) && explain::fault_kind(&need, &finding).is_none()
        })
    }

    /// Fills an object's variables once, as `node` would be answered now, and calls its `_loaded`. All or nothing.
    pub fn inject(&self, object: NodeId, plan: &PlanOf<H>, node: Option<NodeId>) -> Result<(), Vec<Problem>> {
        let (mut answers, mut problems) = (Vec::new(), Vec::new());
        for need in &plan.needs {
            self.with_found(node, need, |explainer, slot, found| match &found.0 {
                // Only the node's own variables leave the node out of an array.
                Finding::Answer(Answer::Components(all) | Answer::Live(all)) => {
                    let others = all.iter().copied().filter(|other| Some(*other) != node).collect();
                    answers.push((need, Answer::Components(Rc::new(others))));
                }
                Finding::Answer(answer) => answers.push((need, answer.clone())),
                _ => problems.push(explain::problem_of(explainer, slot, need, &found)),
            });
        }
        let handle = self.host.open(object).filter(|_| problems.is_empty() && plan.bad_markers.is_empty());
        let Some(handle) = handle else { return Err(problems) };
        let mut own_values = Vec::new();
        for (need, answer) in &answers {
            let Some(assignment) = answer.assignment() else { continue };
            let own = self.host.read(&handle, &need.variable);
            if !self.host.write(&handle, need, assignment) {
                for (need, own) in
                    own_values.iter().filter(|(need, own): &&(&Need<_>, Option<_>)| own.is_some() || !need.has_setter)
                {
                    self.host.write(&handle, need, Assignment::Own(own.as_ref()));
                }
                let slot = self.locate(node.unwrap_or(NOBODY));
                return Err(vec![explain::rejection(&self.state().explainer(&self.host), slot, need, answer)]);
            }
            own_values.push((need, own));
        }
        self.mark_filled(object);
        if plan.has_first_loaded {
            self.host.call_first_loaded(&handle, plan);
        }
        self.host.call_loaded(&handle, plan);
        self.settle();
        Ok(())
    }

    /// Says that an object's markers have been filled, so that providing it doesn't fill them again.
    pub fn mark_filled(&self, object: NodeId) {
        self.host.mark_filled(object);
        let state = &mut *self.state();
        if state.tables.tree.find(object).is_some_and(|slot| state.tables.dependents.is_object(slot)) {
            forget(state, &self.host, object);
        }
    }

    /// Looks a need up in passing, having variables read and a lazy default called if it comes to that.
    pub(super) fn with_found<V, R>(
        &self,
        node: Option<NodeId>,
        need: &Need<V>,
        conclude: impl FnOnce(&Explainer<H>, Slot, Found<H::Value>) -> R,
    ) -> R {
        let mut read = Vec::new();
        loop {
            let slot = self.locate(node.unwrap_or(NOBODY));
            let mut state = self.state();
            let has_loaded = state.schedule.progress(slot).is_some_and(|progress| progress.has_loaded());
            let asker = Asker { has_loaded, can_read: true, ..Asker::passing(slot) };
            let found = look_for(&mut state.tables, &self.host, asker, need);
            let provider = found.1.slot().map(|provider| (provider, state.tables.tree.id(provider)));
            match (&found.0, provider) {
                (Finding::Unread, Some((_, provider))) => {
                    drop(state);
                    self.publish_assignments(provider);
                }
                (Finding::Reserved(binding), Some((slot, provider)))
                    if matches!(binding.source, Source::Variable(_))
                        && !read.contains(&provider)
                        && self.is_ready_to_be_read(&state, slot) =>
                {
                    drop(state);
                    read.push(provider);
                    self.publish(provider, false);
                }
                (Finding::Unmade, _) => {
                    drop(state);
                    self.make_default(slot, &need.key);
                }
                _ => return conclude(&state.explainer(&self.host), slot, found),
            }
        }
    }

    /// A provider without dependencies is read when its addition ends, or sooner if someone asks once it is ready.
    fn is_ready_to_be_read(&self, state: &State<H>, provider: Slot) -> bool {
        let (tree, node) = (&state.tables.tree, state.tables.tree.id(provider));
        tree.is_announced(node)
            && state.tables.variables.are_due(provider)
            && !state.tables.dependents.has(provider)
            && self.host.is_ready(node)
    }

    /// A node with no dependencies counts as loaded once it has entered.
    pub fn is_loaded(&self, node: NodeId) -> bool {
        if let Some(stage) =
            self.state().tables.cohorts.members.get(&node).map(|member| member.stage).filter(|it| *it != Stage::Left)
        {
            return matches!(stage, Stage::Loaded(..));
        }
        let known = self.state().tables.tree.find(node);
        let is_announced = self.state().tables.tree.is_announced(node);
        if known.is_none() && (!is_announced || self.state().tables.tree.additions.is_empty()) {
            return is_announced;
        }
        let slot = known.unwrap_or_else(|| self.locate(node));
        let state = self.state();
        let status = state.schedule.progress(slot).map(|progress| progress.status());
        status.map_or(state.tables.tree.place(slot) == Place::Settled, |status| status == Status::Loaded)
    }

    /// `Host::end_wait` gets `waiter` when the node next loads, or is freed.
    pub fn when_loaded(&self, node: NodeId, waiter: H::Value) {
        let slot = self.locate(node);
        let state = &mut *self.state();
        state.tables.tree.watch_free(&self.host, slot);
        state.schedule.add_awaiting_script(slot, self.bin.keep(waiter));
    }

    /// Ends such a wait without a call. False if it has ended already.
    pub fn stop_waiting(&self, node: NodeId, waiter: &H::Value) -> bool {
        let state = &mut *self.state();
        let slot = state.tables.tree.find(node);
        slot.is_some_and(|slot| state.schedule.remove_awaiting_script(slot, |other| self.host.same(other, waiter)))
    }

    /// The node is a dependent no more, and gets no callback for that. The host's plan for it must need nothing from now on.
    pub fn ignore(&self, node: NodeId) {
        let slot = self.locate(node);
        let ticket = self.state().schedule.ticket(slot);
        ticket.and_then(|ticket| self.dismiss(ticket, |_| true));
        self.replan(node);
    }

    /// The node's children of a class, in tree order.
    #[inline]
    pub fn components(&self, node: NodeId, key: &Key) -> Rc<Vec<NodeId>> {
        let known = self.state().tables.tree.find_in_tree(node);
        let slot = known.or_else(|| {
            let is_announced = self.state().tables.tree.is_announced(node);
            is_announced.then(|| self.locate(node))
        });
        let state = &mut *self.state();
        let Some(slot) = slot.filter(|slot| state.tables.tree.place(*slot) == Place::Settled) else {
            return children_now(&self.host, node, key);
        };
        if state.tables.components.watch_scripts(slot) {
            let mark = state.schedule.mark(&mut state.tables);
            for child in self.host.children(node) {
                self.host.watch_script(child);
                reclassify(state, &self.host, child);
            }
            state.schedule.park_since(&mut state.tables, mark, || None);
        }
        let tables = &mut state.tables;
        let listed = tables.components.settled_members(&mut tables.tree, &tables.watches, &self.host, slot, key);
        listed.unwrap_or_else(|| children_now(&self.host, node, key))
    }

    /// A node may have another script.
    pub fn script_changed(&self, node: NodeId) {
        reclassify(&mut self.state(), &self.host, node);
        self.settle();
    }
}

/// Lists a node among its siblings anew, if its script has been replaced.
fn reclassify<H: Host>(state: &mut State<H>, host: &H, node: NodeId) -> Option<()> {
    let tables = &mut state.tables;
    let parent = tables.tree.find_in_tree(host.parent(node)?).filter(|_| tables.tree.is_announced(node))?;
    if let Some(slot) = tables.tree.find_in_tree(node) {
        let class = host.class(node);
        let is_same = tables.tree.class(host, slot).lineage() == class.lineage();
        if is_same && tables.is_listed(slot) {
            return None;
        }
        tables.components.remove(&mut tables.tree, &mut tables.watches, host, slot);
        tables.descendants.remove(&mut tables.tree, &mut tables.watches, host, slot);
        tables.tree.set_class(slot, Some(class));
    }
    tables.components.add(&mut tables.tree, &mut tables.watches, host, parent, node);
    let parent = tables.tree.id(parent);
    tables.descendants.add((&mut tables.tree, &mut tables.components), &mut tables.watches, host, node, parent);
    Some(())
}
