//! Finding siblings, children, descendants and ancestors, by class or by path.

use std::rc::Rc;

use super::finding::{Asker, Finding, Found, Origin};
use super::tables::Tables;
use crate::resolver::components::walk_below;
use crate::resolver::dependents::Answer;
use crate::resolver::tree::Slot;
use crate::{Accepts, Host, Key, Need, NodeId, Relation, Shape};

pub fn look_for_component<H: Host, V>(
    tables: &mut Tables<H>,
    host: &H,
    asker: Asker,
    need: &Need<V>,
) -> Found<H::Value> {
    let node = tables.viewpoint(asker.slot);
    let searched = if matches!(need.relation, Relation::Child | Relation::Descendant) {
        Some(node)
    } else {
        tables.tree.parent(node)
    };
    if let (Some(path), Some(from)) = (&need.path, searched) {
        return (at_path(tables, host, asker, from, path, need), Origin::Component(from));
    }
    let (matches, origin) = match searched {
        Some(top) if need.relation == Relation::Descendant => {
            (descendants(tables, host, asker, top, &need.key), Origin::Component(top))
        }
        Some(_) if need.relation == Relation::Ancestor => ancestors(tables, host, node, need),
        Some(parent) => (children(tables, host, asker, parent, &need.key), Origin::Component(parent)),
        None => (Rc::default(), Origin::Nowhere),
    };
    let own_id = tables.tree.id(node);
    let others = matches.iter().copied().filter(|other| *other != own_id);
    let chosen = match need.all {
        true => None,
        false => match choose(host, others.clone(), asker.has_loaded, || current_component(tables, asker.slot, need)) {
            Ok(None) => return (Finding::Nothing, origin),
            Ok(chosen) => chosen,
            Err(()) => return (Finding::AmbiguousComponent(matches), origin),
        },
    };
    // With `key=`, a match need not be of the variable's class.
    if let Accepts::Class(class) = &need.accepts
        && *class != need.key
        && let Some(misfit) = (others.filter(|other| chosen.is_none_or(|chosen| chosen == *other)))
            .map(|other| host.class(other))
            .find(|found| !found.is_a(class))
    {
        return (Finding::Mismatch(Shape::Object(misfit)), origin);
    }
    (Finding::Answer(chosen.map_or_else(|| Answer::array(need, matches), Answer::Component)), origin)
}

fn at_path<H: Host, V>(
    tables: &mut Tables<H>,
    host: &H,
    asker: Asker,
    from: Slot,
    path: &Key,
    need: &Need<V>,
) -> Finding<H::Value> {
    let own_id = tables.tree.id(tables.viewpoint(asker.slot));
    let Tables { tree, watches, paths, .. } = tables;
    let node = match asker.watch.filter(|_| tree.is_inside(from)) {
        Some(watch) => paths.follow(tree, watches, host, tree.id(from), path, watch),
        None => host.node_at(tree.id(from), path),
    };
    let Some(node) = node.filter(|node| *node != own_id) else { return Finding::Nothing };
    let class = host.class(node);
    if class.is_a(&need.key) && !matches!(&need.accepts, Accepts::Class(wanted) if !class.is_a(wanted)) {
        Finding::Answer(Answer::Component(node))
    } else {
        Finding::Mismatch(Shape::Object(class))
    }
}

fn descendants<H: Host>(tables: &mut Tables<H>, host: &H, asker: Asker, top: Slot, key: &Key) -> Rc<Vec<NodeId>> {
    let Tables { tree, watches, components, descendants, .. } = tables;
    match asker.watch.filter(|_| tree.is_inside(top)) {
        Some(watch) => descendants.members((tree, components), watches, host, top, key, (watch, asker.has_loaded)),
        None => Rc::new(walk_below(host, tree.id(top), |_| true).filter(|node| host.class(*node).is_a(key)).collect()),
    }
}

/// The one match for a variable, or an error if there is no telling.
#[inline]
fn choose(
    host: &impl Host,
    matches: impl Iterator<Item = NodeId> + Clone,
    has_loaded: bool,
    current: impl FnOnce() -> Option<NodeId>,
) -> Result<Option<NodeId>, ()> {
    let mut all = matches.clone();
    let (first, Some(_)) = (all.next(), all.next()) else { return Ok(matches.clone().next()) };
    // `old.queue_free()` and `add_child(new)` is how a component is replaced, and the two overlap for a frame.
    let mut lasting = matches.clone().filter(|node| !host.is_doomed(*node));
    let first_lasting = lasting.next();
    let current = current().filter(|current| matches.clone().any(|node| node == *current));
    match (current.filter(|current| first_lasting.is_none() || !host.is_doomed(*current)), first_lasting) {
        (Some(current), _) => Ok(Some(current)),
        (None, Some(only)) if has_loaded || lasting.next().is_none() => Ok(Some(only)),
        (None, None) if has_loaded => Ok(first),
        _ => Err(()),
    }
}

fn current_component<H: Host, V>(tables: &Tables<H>, slot: Slot, need: &Need<V>) -> Option<NodeId> {
    let (plan, current) = tables.dependents.given(slot)?;
    match plan.needs.iter().zip(current).find(|(other, _)| other.name == need.name)? {
        (_, Answer::Component(node)) => Some(*node),
        _ => None,
    }
}

/// The nearest, or for an array all, from the root down.
fn ancestors<H: Host, V>(tables: &mut Tables<H>, host: &H, node: Slot, need: &Need<V>) -> (Rc<Vec<NodeId>>, Origin) {
    let (mut matches, mut origin) = (Vec::new(), Origin::Nowhere);
    let mut next = tables.tree.parent(node);
    while let Some(ancestor) = next {
        next = tables.tree.parent(ancestor);
        if tables.tree.class(host, ancestor).is_a(&need.key) {
            matches.push(tables.tree.id(ancestor));
            if !need.all {
                origin = Origin::Component(ancestor);
                break;
            }
        }
    }
    matches.reverse();
    (Rc::new(matches), origin)
}

#[inline]
fn children<H: Host>(tables: &mut Tables<H>, host: &H, asker: Asker, parent: Slot, key: &Key) -> Rc<Vec<NodeId>> {
    let Tables { tree, watches, components, .. } = tables;
    let listed = match asker.watch {
        Some(_) if tree.is_inside(parent) => {
            Some(components.members(tree, watches, host, parent, key, (asker.watch, asker.has_loaded)))
        }
        _ => components.settled_members(tree, watches, host, parent, key),
    };
    listed.unwrap_or_else(|| children_now(host, tree.id(parent), key))
}

/// Asks the engine about each child.
pub fn children_now(host: &impl Host, parent: NodeId, key: &Key) -> Rc<Vec<NodeId>> {
    Rc::new(host.children(parent).filter(|child| host.class(*child).is_a(key)).collect())
}
