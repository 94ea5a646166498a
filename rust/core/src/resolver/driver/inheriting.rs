//! `inherit`: a copy of all that another node would be answered.
//!
//! A key that is reserved or absent has nothing to copy. Leaving it out would let a farther provider answer, so the heir gets the
//! reservation or the absent node, and a *claim* on the next value that the same provider gives. An inherited node has a claim
//! too, for when it goes. Claims are looked at once a frame.

use std::rc::Rc;

use log::info;

use super::asking::NOBODY;
use super::resolver::Resolver;
use super::state::Task;
use crate::resolver::dependents::Answer;
use crate::resolver::lookup::{Asker, Finding, Found, Origin, look_below, scopes_in_reach};
use crate::resolver::providers::{Binding, Claim, Content, Held, Legacy, Loan, Rank, Source};
use crate::resolver::tree::{Place, Slot};
use crate::{Host, Key, Need, NodeId, ProvidedValue};

impl<H: Host> Resolver<H> {
    /// Gives the node all that `from` would be answered now, in place of what it inherited before.
    pub fn inherit(&self, node: NodeId, from: NodeId) {
        info!("{} inherits from {}", self.host.path(node), self.host.path(from));
        let slot = self.locate(from);
        let is_entering = matches!(self.state().tables.tree.place(slot), Place::Entering | Place::Done);
        self.batch(|| {
            // An heir would otherwise keep the old value for good.
            self.take_assignments(slot);
            self.state().tables.heirs.remove(node);
            let pass_on = |key: Key| match self.ask(from, &key, false) {
                (Finding::Restricted(_), _) => self.pass_on(node, from, self.ask(from, &key, true), key, true),
                found => self.pass_on(node, from, found, key, false),
            };
            let inherited: Vec<_> = self.keys_in_reach(from).into_iter().filter_map(pass_on).collect();
            // The variables of its ancestors are about to be read, and the heir may load with them.
            if is_entering && inherited.iter().any(|binding| binding.value().is_none()) {
                let tasks = &mut self.state().tasks;
                if !matches!(tasks.back(), Some((_, Task::SettleClaims))) {
                    tasks.push_back((None, Task::SettleClaims));
                }
                self.host.watch_idle();
            }
            self.lend_bindings(Loan::Inheritance, node, inherited);
        });
    }

    /// Hands each heir what its provider has come to give since.
    pub(super) fn settle_claims(&self) {
        let claims = self.state().tables.heirs.claims();
        if !claims.is_empty() {
            self.batch(|| claims.iter().for_each(|claim| self.settle_claim(claim)));
        }
    }

    fn settle_claim(&self, claim: &Claim) {
        let has_provider_left = claim.is_provider_in_tree && !self.is_in_tree(claim.provider);
        if !has_provider_left && self.is_still_open(claim) {
            return;
        }
        // If it comes back from a pool, it is another ship to its old bullets.
        let provider = if has_provider_left { NOBODY } else { claim.provider };
        let heirs = self.state().tables.heirs.take(claim);
        for heir in heirs.into_iter().filter(|heir| self.host.exists(*heir)) {
            let renew = |old: Rc<Binding<_>>| match old.source.legacy().filter(|_| *old.key() == claim.key) {
                Some(legacy) => {
                    let renewed = self.renew(heir, &old, Legacy { provider, ..legacy });
                    if renewed.is_none() {
                        self.state().tables.heirs.lose(heir, &claim.key);
                    }
                    renewed
                }
                None => Some(old.with(old.content.clone())),
            };
            let renewed = self.inheritance(heir).into_iter().filter_map(renew).collect();
            self.lend_bindings(Loan::Inheritance, heir, renewed);
        }
    }

    fn is_still_open(&self, Claim { provider, is_provider_in_tree, key, held }: &Claim) -> bool {
        match *held {
            Held::Node(node, left_at) => {
                self.host.exists(node) && self.state().tables.bindings.presence.left_at(node) == left_at
            }
            // It may be a scene that is yet to be added.
            Held::StandIn(_) if !is_provider_in_tree => self.host.exists(*provider) && !self.is_in_tree(*provider),
            Held::StandIn(address) => self.ask_below(*provider, key).is_some_and(|(finding, origin)| {
                origin.slot() == self.state().tables.tree.find(*provider)
                    && stand_in(finding).is_some_and(|content| content.address() == address)
            }),
        }
    }

    /// A node that has come back, as after `reparent`, is still the heir's.
    fn renew(&self, heir: NodeId, old: &Binding<H::Value>, legacy: Legacy) -> Option<Binding<H::Value>> {
        let (Legacy { from, provider }, key) = (legacy, old.key());
        let as_view = self.host.exists(from) && matches!(self.ask(from, key, false).0, Finding::Restricted(_));
        let is_back = |value: &&Rc<_>| {
            let tables = &mut self.state().tables;
            tables.bindings.presence.is_present(&self.host, &tables.watches, value, None)
        };
        match old.value().filter(is_back) {
            Some(value) => {
                let content = self.copy(heir, Rc::clone(value), as_view)?;
                self.claim(heir, provider, key, self.held_node(&content));
                Some(Binding { source: Source::Inheritance(legacy), ..old.with(content) })
            }
            None => self.pass_on(heir, from, self.ask_below(provider, key)?, key.clone(), as_view),
        }
    }

    /// Without what has been withdrawn since.
    fn inheritance(&self, heir: NodeId) -> Vec<Rc<Binding<H::Value>>> {
        let tables = &self.state().tables;
        let all = tables.tree.find(heir).into_iter().flat_map(|slot| tables.bindings.scopes.all_bindings(slot));
        all.filter(|binding| binding.source.legacy().is_some()).cloned().collect()
    }

    /// Publishes what has been assigned in this frame to the variables that may answer a node.
    fn take_assignments(&self, slot: Slot) {
        let providers: Vec<NodeId> = {
            let tables = &self.state().tables;
            let providers = scopes_in_reach(tables, slot).filter(|scope| tables.variables.ever_read(*scope));
            providers.map(|scope| tables.tree.id(scope)).collect()
        };
        providers.into_iter().for_each(|provider| self.publish_assignments(provider));
    }

    fn ask(&self, node: NodeId, key: &Key, view: bool) -> Found<H::Value> {
        self.with_found(Some(node), &Need { view, ..Need::of_key(key, ()) }, |_, _, found| found)
    }

    fn is_in_tree(&self, node: NodeId) -> bool {
        self.host.exists(node) && self.state().tables.tree.is_announced(node)
    }

    /// A provider outside the tree isn't asked, since it may belong to another thread.
    fn ask_below(&self, provider: NodeId, key: &Key) -> Option<Found<H::Value>> {
        loop {
            let slot = self.is_in_tree(provider).then(|| self.locate(provider))?;
            let mut state = self.state();
            let asker = Asker { can_read: true, ..Asker::passing(slot) };
            let found = look_below(&mut state.tables, &self.host, asker, slot, key)?;
            let Finding::Unread = found.0 else { return Some(found) };
            let unread = state.tables.tree.id(found.1.slot()?);
            drop(state);
            self.publish_assignments(unread);
        }
    }

    /// A fake stays a fake.
    fn pass_on(
        &self,
        heir: NodeId,
        from: NodeId,
        (finding, origin): Found<H::Value>,
        key: Key,
        as_view: bool,
    ) -> Option<Binding<H::Value>> {
        let provider = self.provider_of(origin, &key).unwrap_or(from);
        // A node above the provider must not come to wait for itself.
        let can_wait = || provider != heir && origin.slot() != self.state().tables.tree.find(heir);
        let content = if let Finding::Answer(Answer::Value(value)) = finding {
            // An autoload itself stays, and there may be many.
            let is_autoload = matches!(origin, Origin::Autoload(_)) && value.description.node == Some(provider);
            let content = self.copy(heir, value, as_view)?;
            self.claim(heir, provider, &key, self.held_node(&content).filter(|_| !is_autoload));
            content
        } else {
            let content = stand_in(finding).filter(|_| can_wait())?;
            self.claim(heir, provider, &key, Some(Held::StandIn(content.address())));
            content
        };
        let rank = if matches!(origin, Origin::Fake(_)) { Rank::Fake } else { Rank::Given };
        Some(Binding { keys: vec![key], source: Source::Inheritance(Legacy { from, provider }), rank, content })
    }

    fn held_node(&self, content: &Content<H::Value>) -> Option<Held> {
        let Content::Value(value) = content else { return None };
        value.description.node.map(|node| Held::Node(node, self.state().tables.bindings.presence.left_at(node)))
    }

    fn claim(&self, heir: NodeId, provider: NodeId, key: &Key, held: Option<Held>) {
        if let Some(held) = held.filter(|_| self.host.exists(heir)) {
            let claim = Claim { provider, is_provider_in_tree: self.is_in_tree(provider), key: key.clone(), held };
            self.state().tables.heirs.add(heir, claim);
        }
    }

    /// What is given only as a view stays a view.
    fn copy(&self, heir: NodeId, value: Rc<ProvidedValue<H::Value>>, as_view: bool) -> Option<Content<H::Value>> {
        Some(Content::Value(if as_view {
            self.take_value(self.host.view(value.value()), None, None)?
        } else if value.variable.is_some() || value.unfilled.get().is_some() {
            // A variable's value leads back to its provider, and that may be gone before the heir is.
            self.take_described(value.value().clone(), value.description.clone(), Some(heir), None)
        } else {
            value
        }))
    }

    /// For what the holder has inherited itself, the first provider: a shell's fragments wait for the ship, not for the shell.
    fn provider_of(&self, origin: Origin, key: &Key) -> Option<NodeId> {
        let (tables, holder) = (&self.state().tables, origin.slot()?);
        let Origin::Given(_) = origin else { return Some(tables.tree.id(holder)) };
        let gifts = tables.bindings.scopes.bindings(holder, key).iter().filter(|it| it.rank == Rank::Given);
        let legacy = gifts.map(|gift| gift.source.legacy()).min_by_key(Option::is_some).flatten();
        Some(legacy.map_or(tables.tree.id(holder), |legacy| legacy.provider))
    }
}

/// What keeps a farther provider from answering, where there is no value to be had.
fn stand_in<V>(finding: Finding<V>) -> Option<Content<V>> {
    match finding {
        Finding::Reserved(binding) => Some(binding.content.clone()),
        Finding::Absent(value) => Some(Content::Value(value)),
        _ => None,
    }
}
