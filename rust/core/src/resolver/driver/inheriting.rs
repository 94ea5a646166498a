//! `inherit`: a copy of all that another node would be answered.
//!
//! A key that is reserved or absent has nothing to copy yet. Leaving it out would let a farther provider answer, so the heir gets
//! the reservation or the absent node, and a *claim* on the first value that the same provider gives.

use std::rc::Rc;

use log::info;

use super::resolver::Resolver;
use super::state::Task;
use crate::resolver::dependents::Answer;
use crate::resolver::lookup::{Asker, Finding, Found, Origin, look_below, scopes_in_reach};
use crate::resolver::providers::{Binding, Claim, Content, Loan, Rank, Source};
use crate::resolver::tree::{Place, Slot};
use crate::{Host, Key, Need, NodeId};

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
        let Claim { provider, key, .. } = claim;
        if self.host.exists(*provider) && !self.state().tables.tree.is_announced(*provider) {
            // Outside the tree, it may belong to another thread.
            return;
        }
        if let Some((finding, origin)) = self.ask_below(*provider, key)
            && origin.slot() == self.state().tables.tree.find(*provider)
            && stand_in(finding).is_some_and(|content| content.address() == claim.stand_in)
        {
            return;
        }
        let heirs = self.state().tables.heirs.take(claim);
        for (heir, from) in heirs.into_iter().filter(|(heir, _)| self.host.exists(*heir)) {
            let as_view = self.host.exists(from) && matches!(self.ask(from, key, false).0, Finding::Restricted(_));
            let renew = |old: Rc<Binding<_>>| {
                if old.key() == key {
                    return self.pass_on(heir, from, self.ask_below(*provider, key)?, key.clone(), as_view);
                }
                Some(Binding {
                    keys: old.keys.clone(),
                    source: old.source.clone(),
                    content: old.content.clone(),
                    ..*old
                })
            };
            let renewed = self.inheritance(heir).into_iter().filter_map(renew).collect();
            self.lend_bindings(Loan::Inheritance, heir, renewed);
        }
    }

    /// Without what has been withdrawn since.
    fn inheritance(&self, heir: NodeId) -> Vec<Rc<Binding<H::Value>>> {
        let tables = &self.state().tables;
        let all = tables.tree.find(heir).into_iter().flat_map(|slot| tables.bindings.scopes.all_bindings(slot));
        all.filter(|binding| binding.source == Source::Inheritance).cloned().collect()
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

    fn ask_below(&self, provider: NodeId, key: &Key) -> Option<Found<H::Value>> {
        loop {
            let mut state = self.state();
            let slot = state.tables.tree.find(provider).filter(|_| self.host.exists(provider))?;
            let asker = Asker { can_read: true, ..Asker::passing(slot) };
            let found = look_below(&mut state.tables, &self.host, asker, slot, key)?;
            let Finding::Unread = found.0 else { return Some(found) };
            let unread = state.tables.tree.id(found.1.slot()?);
            drop(state);
            self.publish_assignments(unread);
        }
    }

    /// What is given only as a view stays a view, and a fake stays a fake.
    fn pass_on(
        &self,
        heir: NodeId,
        from: NodeId,
        (finding, origin): Found<H::Value>,
        key: Key,
        as_view: bool,
    ) -> Option<Binding<H::Value>> {
        let content = match finding {
            Finding::Answer(Answer::Value(value)) if as_view => {
                Content::Value(self.take_value(self.host.view(value.value()), None, None)?)
            }
            // A variable's value leads back to its provider, and that may be gone before the heir is.
            Finding::Answer(Answer::Value(value)) if value.variable.is_some() || value.unfilled.get().is_some() => {
                Content::Value(self.take_described(value.value().clone(), value.description.clone(), Some(heir), None))
            }
            Finding::Answer(Answer::Value(value)) => Content::Value(value),
            lack => stand_in(lack).filter(|content| self.claim(heir, from, origin, &key, content))?,
        };
        let rank = if matches!(origin, Origin::Fake(_)) { Rank::Fake } else { Rank::Given };
        Some(Binding { keys: vec![key], source: Source::Inheritance, rank, content })
    }

    /// False if the heir would wait for itself.
    fn claim(&self, heir: NodeId, from: NodeId, origin: Origin, key: &Key, content: &Content<H::Value>) -> bool {
        let tables = &mut self.state().tables;
        let Some(holder) = origin.slot().map(|slot| tables.tree.id(slot)) else { return true };
        // A shell's fragments wait for the ship, not for the shell.
        let earlier = tables.heirs.claim_of(holder, key).filter(|_| matches!(origin, Origin::Given(_)));
        let provider = earlier.map_or(holder, |claim| claim.provider);
        let can_wait = provider != heir && self.host.exists(heir);
        if can_wait {
            tables.heirs.add(heir, from, Claim { provider, key: key.clone(), stand_in: content.address() });
        }
        can_wait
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
