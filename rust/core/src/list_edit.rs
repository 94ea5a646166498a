//! How one list of components differs from the last.

use crate::NodeId;

/// Lists are compared in runs of this length, which the compiler does many at a time.
const RUN: usize = 32;

/// Replace `removed` members from `start` on with `added`.
#[derive(Debug, PartialEq)]
pub struct ListEdit<'a> {
    pub start: usize,
    pub removed: usize,
    pub added: &'a [NodeId],
}

impl<'a> ListEdit<'a> {
    /// For lists from which `owner` is left out. `None` if it is among what has changed.
    pub fn between(old: &[NodeId], new: &'a [NodeId], owner: NodeId) -> Option<Self> {
        let (start, removed, added) = differing(old, new);
        let is_owner_before = new[..start].contains(&owner);
        let edit = ListEdit { start: start - usize::from(is_owner_before), removed: removed.len(), added };
        (!removed.contains(&owner) && !added.contains(&owner)).then_some(edit)
    }

    /// Whether to make it member by member. Each such step may move all later members.
    pub fn is_small(&self) -> bool {
        self.removed + self.added.len() <= 16
    }
}

/// How many members the lists start with in common, and what each has before their common end.
pub fn differing<'a, 'b>(old: &'a [NodeId], new: &'b [NodeId]) -> (usize, &'a [NodeId], &'b [NodeId]) {
    let is_same = |(a, b): &(&[NodeId], &[NodeId])| a.iter().zip(*b).fold(0, |bits, (a, b)| bits | (a.0 ^ b.0)) == 0;
    let start = RUN * old.chunks_exact(RUN).zip(new.chunks_exact(RUN)).take_while(is_same).count();
    let start = start + old[start..].iter().zip(&new[start..]).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    (start, &old[..old.len() - end], &new[..new.len() - end])
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn an_edit_turns_the_old_list_into_the_new() {
        let (mut random, owner) = (SmallRng::seed_from_u64(1), NodeId(40));
        let without_owner = |list: &[NodeId]| list.iter().copied().filter(|it| *it != owner).collect::<Vec<_>>();
        let mut edits = 0;
        for _ in 0..2000 {
            let mut list = || (0..100).map(NodeId).filter(|_| random.random_bool(0.99)).collect::<Vec<_>>();
            let (old, new) = (list(), list());
            let Some(ListEdit { start, removed, added }) = ListEdit::between(&old, &new, owner) else { continue };
            let mut edited = without_owner(&old);
            edited.splice(start..start + removed, added.iter().copied());
            assert_eq!(edited, without_owner(&new));
            edits += 1;
        }
        assert!(edits > 1000);
    }
}
