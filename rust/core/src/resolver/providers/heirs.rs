//! The nodes that have inherited a key before it had a value, and wait for its provider to give one.

use rustc_hash::FxHashMap;

use crate::{IdMap, Key, NodeId};

/// What many heirs may wait for together, so that it is looked up once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Claim {
    pub provider: NodeId,
    pub key: Key,
    /// Tells apart what stands in for the value: a reservation, a refusal, or a node that has left.
    pub stand_in: usize,
}

#[derive(Default)]
pub struct Heirs {
    /// Each heir with the node that it inherited from.
    by_claim: FxHashMap<Claim, IdMap<NodeId>>,
    claims: IdMap<Vec<Claim>>,
}

impl Heirs {
    pub fn add(&mut self, heir: NodeId, from: NodeId, claim: Claim) {
        self.by_claim.entry(claim.clone()).or_default().insert(heir, from);
        self.claims.entry(heir).or_default().push(claim);
    }

    pub fn claims(&self) -> Vec<Claim> {
        self.by_claim.keys().cloned().collect()
    }

    pub fn claim_of(&self, heir: NodeId, key: &Key) -> Option<&Claim> {
        self.claims.get(&heir)?.iter().find(|claim| claim.key == *key)
    }

    /// Ends a claim. Returns its heirs, each with the node that it inherited from.
    pub fn take(&mut self, claim: &Claim) -> IdMap<NodeId> {
        let heirs = self.by_claim.remove(claim).unwrap_or_default();
        for heir in heirs.keys() {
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
            if self.by_claim.get(&claim).is_some_and(IdMap::is_empty) {
                self.by_claim.remove(&claim);
            }
        }
    }
}
