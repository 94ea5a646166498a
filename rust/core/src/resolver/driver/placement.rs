//! Giving nodes records, and taking those into the tree and out of it.

use std::rc::Rc;

use super::state::State;
use crate::kept::Kept;
use crate::resolver::cohorts::Stage;
use crate::resolver::lookup::Asker;
use crate::resolver::schedule::{Event, Status, Step, judge};
use crate::resolver::tree::{Place, Slot};
use crate::{Host, NodeId, PlanOf};

/// Gives a record to a node that has none in the tree, whose parent has one. It may be in the tree all the same, or outside.
pub fn place<H: Host>(state: &mut State<H>, host: &H, node: NodeId, parent: Option<Slot>) -> Slot {
    let tree = &mut state.tables.tree;
    let known = tree.find(node);
    let slot = tree.find_or_insert(node);
    let can_be_inside = parent.map_or_else(|| host.is_inside_tree(node), |parent| tree.is_inside(parent));
    // Unannounced, it is in its `_enter_tree`; or it has just been removed, and then its parent is busy with that.
    let is_removed = || state.last_removed == Some(node) && parent.is_some_and(|it| host.is_busy(tree.id(it)));
    let is_early = || host.is_inside_tree(node) && tree.has_unannounced(host) && !is_removed();
    if can_be_inside && tree.is_announced(node) {
        if known.is_some() { enter(state, host, slot, parent) } else { tree.put_inside(slot, parent) }
    } else if can_be_inside && is_early() {
        tree.watch_free(host, slot);
        tree.additions.note_early(node);
        enter(state, host, slot, parent);
    } else {
        tree.set_parent(slot, parent);
        tree.set_class(slot, None);
        if known.is_none() {
            state.unwatched.push(slot);
            stow_away(state, host, node);
        }
    }
    slot
}

#[inline]
pub fn enter<H: Host>(state: &mut State<H>, host: &H, slot: Slot, parent: Option<Slot>) {
    detach_children(state, slot);
    let State { tables, schedule, .. } = state;
    tables.tree.set_parent(slot, parent);
    tables.tree.set_place(slot, Place::Entering);
    tables.tree.set_class(slot, None);
    tables.bindings.scopes.leave(&mut tables.watches, slot);
    tables.bindings.presence.moved(&mut tables.watches, tables.tree.id(slot), true);
    schedule.start_over(tables, host, slot, Event::Enter);
}

/// Makes a member of a cohort an ordinary dependent. One that isn't entering or loaded must have its record by now.
#[inline]
pub fn promote<H: Host>(state: &mut State<H>, host: &H, node: NodeId) {
    if state.tables.cohorts.members.contains_key(&node) {
        promote_member(state, host, node);
    }
}

fn promote_member<H: Host>(state: &mut State<H>, host: &H, node: NodeId) -> Option<()> {
    let State { tables, schedule, .. } = state;
    schedule.take_invalidated(tables);
    let member = tables.cohorts.take(node)?;
    let (parent, answers) = match member.stage {
        Stage::Entering(parent) => (Some(parent), None),
        Stage::Loaded(cohort, _) => {
            tables.cohorts.get(cohort).map(|it| (Some(it.parent), Some(Rc::clone(&it.answers))))?
        }
        Stage::Exiting | Stage::Left => (None, None),
    };
    let slot = if parent.is_some() { tables.tree.find_or_insert(node) } else { tables.tree.find(node)? };
    if parent.is_some() && !tables.tree.is_inside(slot) {
        tables.tree.put_inside(slot, parent);
    }
    // It has come back with a script that has no markers.
    (member.stage != Stage::Left || tables.tree.place(slot) != Place::Settled).then_some(())?;
    let (plan, is_back) = (Rc::clone(&member.plan), member.stage == Stage::Left && tables.tree.is_inside(slot));
    schedule.promote(tables, slot, member, answers.as_deref());
    if is_back {
        schedule.start_over(tables, host, slot, Event::Enter);
    } else if answers.is_some() {
        let watch = Some(tables.watches.renew(slot));
        judge(tables, host, Asker { watch, has_loaded: true, ..Asker::passing(slot) }, &plan, false);
    }
    Some(())
}

/// Ends these cohorts, if they are any. Their members are judged again.
pub fn dissolve<H: Host>(state: &mut State<H>, cohorts: Vec<Slot>) {
    for cohort in cohorts {
        let members = state.schedule.dissolve(&mut state.tables, cohort);
        members.into_iter().for_each(|member| state.tables.watches.invalidate(member));
    }
}

/// Gives a node its script's plan.
#[inline]
pub fn adopt<H: Host>(state: &mut State<H>, host: &H, slot: Slot, plan: Rc<PlanOf<H>>) {
    if !plan.provides.is_empty() || state.tables.variables.plan(slot).is_some() {
        open_scope(state, host, slot);
        let tables = &mut state.tables;
        tables.variables.adopt(host, &mut tables.bindings, &mut tables.watches, slot, &plan);
    }
    if plan.is_dependent() || state.tables.dependents.has(slot) {
        make_dependent(state, host, slot, plan);
    }
    if state.tables.variables.plan(slot).is_some() && state.tables.tree.place(slot) == Place::Entering {
        state.tables.variables.expect(slot, state.tables.dependents.has(slot));
    }
}

#[inline]
pub fn make_dependent<H: Host>(state: &mut State<H>, host: &H, slot: Slot, plan: Rc<PlanOf<H>>) {
    let State { tables, schedule, .. } = state;
    let is_new = !tables.dependents.has(slot);
    tables.dependents.set_plan(slot, plan);
    if is_new {
        schedule.register(slot);
        match tables.tree.place(slot) {
            Place::Outside => {}
            Place::Entering | Place::Done => schedule.start_over(tables, host, slot, Event::Enter),
            Place::Settled => schedule.request(tables, slot, false),
        }
    }
}

pub fn open_scope<H: Host>(state: &mut State<H>, host: &H, slot: Slot) {
    let tables = &mut state.tables;
    tables.tree.watch_free(host, slot);
    tables.bindings.scopes.open(&tables.tree, &mut tables.watches, slot);
}

/// Ends the entering of the nodes below `top`, and of `top` itself if `inclusive`.
#[inline]
pub fn finish_entering<H: Host>(state: &mut State<H>, top: Slot, inclusive: bool) {
    let mut next = Some(state.tables.tree.first_in(top));
    while let Some(slot) = next.filter(|slot| inclusive || *slot != top) {
        next = state.tables.tree.next_in(top, slot);
        if state.tables.tree.is_inside(slot) {
            state.tables.tree.set_place(slot, Place::Settled);
        } else if !state.tables.dependents.is_object(slot) {
            continue;
        }
        state.schedule.finish_entering(&state.tables, slot);
        if state.any_objects {
            adopt_objects(state, slot);
        }
        if !is_needed(state, slot) {
            state.tables.tree.remove(slot);
        }
    }
}

/// Has the markers of the objects that a node provides filled, whether or not anyone uses them yet.
pub fn adopt_objects<H: Host>(state: &mut State<H>, slot: Slot) {
    let provider = state.tables.tree.id(slot);
    let values = state.tables.bindings.scopes.all_bindings(slot).filter_map(|binding| binding.value());
    let mut objects: Vec<_> = values.filter_map(|value| Some((value.since, value.unfilled.get()?))).collect();
    objects.sort_unstable();
    objects.into_iter().for_each(|(_, object)| state.schedule.add_step(Step::AdoptObject { object, provider }));
}

/// Takes a node out of the tree. True if some `_unloaded` is still owed.
#[inline]
pub fn evict<H: Host>(state: &mut State<H>, host: &H, top: Slot) -> bool {
    let mut is_owed = false;
    if state.tables.tree.first_child(top).is_some() {
        dissolve(state, state.tables.tree.walk(top).filter(|slot| state.tables.cohorts.get(*slot).is_some()).collect());
        let tree = &state.tables.tree;
        let below: Vec<Slot> = tree.walk(top).filter(|slot| *slot != top && tree.is_inside(*slot)).collect();
        if !below.is_empty() {
            state.stowaways.entry(tree.id(top)).or_default().extend(below.iter().map(|slot| tree.id(*slot)));
        }
        below.into_iter().for_each(|slot| is_owed |= evict_one(state, host, slot));
    }
    is_owed | evict_one(state, host, top)
}

#[inline]
fn evict_one<H: Host>(state: &mut State<H>, host: &H, slot: Slot) -> bool {
    detach_children(state, slot);
    let State { tables, schedule, .. } = state;
    tables.components.remove(&mut tables.tree, &mut tables.watches, host, slot);
    tables.components.remove_family(slot);
    tables.descendants.remove(&mut tables.tree, &mut tables.watches, host, slot);
    tables.descendants.remove_lists(slot);
    tables.paths.left(&mut tables.watches, slot);
    schedule.start_over(tables, host, slot, Event::Leave);
    tables.variables.stop_watching(slot);
    tables.bindings.scopes.leave(&mut tables.watches, slot);
    if tables.bindings.scopes.has(slot) {
        tables.bindings.autoloads.remove(&mut tables.watches, slot);
    }
    tables.bindings.presence.moved(&mut tables.watches, tables.tree.id(slot), false);
    tables.tree.set_parent(slot, None);
    tables.tree.set_place(slot, Place::Outside);
    let is_owed = schedule.owe_unloading(tables, host, slot);
    if !is_needed(state, slot) {
        state.tables.tree.remove(slot);
    } else if !state.tables.tree.is_watched_for_free(slot) {
        state.unwatched.push(slot);
    }
    is_owed
}

/// For a node whose ancestors have records, outside the tree. If it has been announced all the same, it comes in with them.
pub fn stow_away<H: Host>(state: &mut State<H>, host: &H, node: NodeId) {
    let own = state.stowaways.get(&node).cloned().unwrap_or_default();
    let mut below = node;
    // Any of these may be the one that is added to the tree, if it is on its way out of its parent.
    while let Some(carrier) = host.parent(below).filter(|_| state.tables.tree.is_announced(below)) {
        state.stowaways.entry(carrier).or_default().extend(own.iter().chain([&node]));
        below = carrier;
    }
}

/// Drops all that is known of a node that has been freed, or of an object that has been filled. Returns the scripts that
/// awaited it.
pub fn forget<H: Host>(state: &mut State<H>, host: &H, node: NodeId) -> Vec<Kept<H::Value>> {
    if let Some(slot) = state.tables.tree.find_in_tree(node) {
        evict(state, host, slot);
    }
    state.tables.cohorts.take(node);
    let Some(slot) = state.tables.tree.find(node) else { return Vec::new() };
    detach_children(state, slot);
    let State { tables, schedule, stowaways, .. } = state;
    let scripts = schedule.take_awaiting_scripts(slot);
    schedule.wake_waiters(&tables.watches, slot);
    schedule.unregister(slot);
    stowaways.remove(&node);
    tables.dependents.remove(slot);
    tables.variables.remove(slot);
    tables.heirs.remove(node);
    tables.bindings.remove(&mut tables.watches, slot);
    tables.bindings.presence.freed(&mut tables.watches, node);
    tables.watches.renew(slot);
    tables.tree.remove(slot);
    scripts
}

/// Drops the unwatched records that are of no more use, and watches the rest.
pub fn sweep<H: Host>(state: &mut State<H>, host: &H) {
    state.tables.cohorts.sweep(host);
    while let Some(slot) = state.unwatched.pop() {
        let tree = &state.tables.tree;
        if !tree.has(slot) || tree.is_inside(slot) || tree.is_watched_for_free(slot) {
            continue;
        }
        let node = tree.id(slot);
        if host.exists(node) && is_needed(state, slot) {
            state.tables.tree.watch_free(host, slot);
        } else {
            forget(state, host, node);
        }
    }
}

/// The children that a record has when it enters or leaves are outside the tree, and may have other parents by now.
#[inline]
fn detach_children<H: Host>(state: &mut State<H>, slot: Slot) {
    let State { tables, schedule, .. } = state;
    while let Some(child) = tables.tree.first_child(slot) {
        let is_resolving = |below: &Slot| schedule.progress(*below).is_some_and(|it| it.status() != Status::Idle);
        tables.tree.walk(child).filter(is_resolving).for_each(|below| tables.watches.invalidate(below));
        tables.tree.set_parent(child, None);
    }
}

#[inline]
fn is_needed<H: Host>(state: &State<H>, slot: Slot) -> bool {
    let State { tables, schedule, stowaways, .. } = state;
    let node = tables.tree.id(slot);
    tables.dependents.has(slot)
        || tables.tree.first_child(slot).is_some()
        || tables.bindings.scopes.has(slot)
        || tables.bindings.presence.has(node)
        || tables.components.has_family(slot)
        || schedule.is_awaited_by_script(slot)
        || stowaways.contains_key(&node)
        || tables.is_listed(slot)
        || tables.paths.has(slot)
}
