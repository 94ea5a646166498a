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

/// Such as "a sibling of class `Health`".
pub fn wanted<V>(need: &Need<V>) -> String {
    match (&need.path, need.relation) {
        (Some(path), _) => format!("the `{}` at `{path}`", need.key),
        (_, Relation::Provider) => format!("`{}`", need.key),
        (_, Relation::Ancestor) => format!("an ancestor of class `{}`", need.key),
        (_, relation) => format!("a {} of class `{}`", relation.noun(), need.key),
    }
}

/// Such as "`score` needs `Score`".
pub fn wish<V>(need: &Need<V>) -> String {
    format!("`{}`{} needs {}", need.name, if need.early { ", which is `early`," } else { "" }, wanted(need))
}
