//! The nodes that have inherited a key which has no value now, and wait for its provider to give one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::{Binding, Content};
use crate::{IdMap, Key, NodeId};

/// What many heirs may wait for together, so that it is looked up once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Claim {
    pub provider: NodeId,
    pub key: Key,
    pub stand_in: StandIn,
}

/// What an heir holds meanwhile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum StandIn {
    /// With the address of its content, which tells a refusal.
    Reservation(usize),
    /// With the address of the value.
    Absent(usize),
}

impl StandIn {
    pub fn of<V>(content: &Content<V>) -> Self {
        match content {
            Content::Value(_) => StandIn::Absent(content.address()),
            _ => StandIn::Reservation(content.address()),
        }
    }
}

#[derive(Default)]
pub struct Heirs {
    by_claim: FxHashMap<Claim, FxHashSet<NodeId>>,
    claims: IdMap<Vec<Claim>>,
}

impl Heirs {
    /// Notes that one of the node's bindings has no value now, if that is inherited.
    pub fn add<V>(&mut self, heir: NodeId, binding: &Binding<V>) {
        let Some(legacy) = binding.source.legacy() else { return };
        let claim =
            Claim { provider: legacy.provider, key: binding.key().clone(), stand_in: StandIn::of(&binding.content) };
        if self.by_claim.entry(claim.clone()).or_default().insert(heir) {
            self.claims.entry(heir).or_default().push(claim);
        }
    }

    pub fn claims(&self) -> Vec<Claim> {
        self.by_claim.keys().cloned().collect()
    }

    /// Ends a claim, and returns its heirs.
    pub fn take(&mut self, claim: &Claim) -> FxHashSet<NodeId> {
        let heirs = self.by_claim.remove(claim).unwrap_or_default();
        for heir in &heirs {
            self.claims.get_mut(heir).into_iter().for_each(|claims| claims.retain(|other| other != claim));
        }
        heirs
    }

    #[inline]
    pub fn remove(&mut self, heir: NodeId) {
        if self.claims.is_empty() {
            return;
        }
        for claim in self.claims.remove(&heir).unwrap_or_default() {
            self.by_claim.get_mut(&claim).into_iter().for_each(|heirs| _ = heirs.remove(&heir));
            if self.by_claim.get(&claim).is_some_and(FxHashSet::is_empty) {
                self.by_claim.remove(&claim);
            }
        }
    }
}
