//! Pieces of sentences.

use crate::{Need, Relation};

/// An error lists this many things of a kind.
const MAX_LISTED: usize = 4;

/// "a, b and c", of `count` items in all.
pub fn list(items: impl Iterator<Item = String>, count: usize) -> String {
    let more = count.saturating_sub(MAX_LISTED);
    let mut shown: Vec<String> = items.take(MAX_LISTED).collect();
    let last = if more > 0 { Some(format!("{more} more")) } else { shown.pop() };
    match last {
        Some(last) if !shown.is_empty() => format!("{} and {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn wish<V>(need: &Need<V>) -> String {
    match need.relation {
        Relation::Provider => format!("`{}` needs `{}`", need.name, need.key),
        Relation::Ancestor => format!("`{}` needs an ancestor of class `{}`", need.name, need.key),
        relation => format!("`{}` needs a {} of class `{}`", need.name, relation.noun(), need.key),
    }
}
