//! The short way in and out of the tree, for the members of [cohorts](crate::resolver::cohorts).
//!
//! It is taken only while nothing else is going on. At the first surprise the node is promoted, and goes on the ordinary way.

use std::rc::Rc;

use scopeguard::defer;

use super::placement::promote;
use super::resolver::Resolver;
use super::state::State;
use crate::resolver::cohorts::{Member, Stage};
use crate::resolver::dependents::{Answer, Answers};
use crate::resolver::lookup::Asker;
use crate::resolver::schedule::{Verdict, judge, unfilled_object, yet_to_load};
use crate::resolver::tree::Slot;
use crate::{Host, NodeId, PlanOf};

/// Whether a node that begins an addition below a settled parent has become a member.
#[inline]
pub fn enter_as_member<H: Host>(state: &mut State<H>, node: NodeId, parent: Slot, plan: &Rc<PlanOf<H>>) -> bool {
    let cohorts = &mut state.tables.cohorts;
    if !cohorts.welcomes(parent, plan) {
        return false;
    }
    let member = cohorts.members.entry(node).or_insert_with(|| {
        let (set, own_values, is_busy, is_exit_watched, is_watched_for_free) = Default::default();
        Member {
            plan: Rc::clone(plan),
            stage: Stage::Left,
            set,
            own_values,
            is_busy,
            is_exit_watched,
            is_watched_for_free,
        }
    });
    let has_same_script = Rc::ptr_eq(&member.plan, plan);
    if has_same_script {
        member.stage = Stage::Entering(parent);
    }
    has_same_script
}

/// What a member is about to be given.
struct Loading<H: Host> {
    cohort: Slot,
    plan: Rc<PlanOf<H>>,
    answers: Rc<Answers<H::Value>>,
    /// A bit for each variable whose own value is yet to be saved.
    unsaved: u32,
}

impl<H: Host> Resolver<H> {
    /// Loads a member whose addition, the only one, has ended. False if it must go the ordinary way, and nothing has been done.
    #[inline]
    pub(super) fn load_member(&self, node: NodeId) -> bool {
        let is_plain = self.paused.get() == 0 && !self.is_loading_member.get() && !log::log_enabled!(log::Level::Debug);
        let mut state = self.state();
        let Some(loading) = is_plain.then(|| prepare(&mut state, &self.host, node)).flatten() else { return false };
        let changes = state.tables.cohorts.changes;
        drop(state);
        self.is_loading_member.set(true);
        defer!(self.is_loading_member.set(false));
        let Some(handle) = self.host.open(node) else { return true };
        if self.fill_member(node, &handle, &loading, changes).is_none() {
            let state = &mut *self.state();
            if state.tables.cohorts.members.get(&node).is_some_and(|it| matches!(it.stage, Stage::Entering(_))) {
                promote(state, &self.host, node);
            }
            state
                .tables
                .tree
                .find_in_tree(node)
                .into_iter()
                .for_each(|it| state.schedule.finish_entering(&state.tables, it));
            return true;
        }
        self.host.call_loaded(&handle, &loading.plan);
        if self.is_in_callback(node, changes) {
            self.host.emit_loaded(&handle, &loading.plan);
        }
        let state = &mut *self.state();
        if let Some(member) = state.tables.cohorts.members.get_mut(&node) {
            member.is_busy = false;
        } else if let Some(ticket) = state.tables.tree.find(node).and_then(|slot| state.schedule.ticket(slot)) {
            state.schedule.end_callback(ticket);
        }
        true
    }

    /// `None` if a variable has refused its value, or setting it has changed something.
    #[inline]
    fn fill_member(&self, node: NodeId, handle: &H::Handle, loading: &Loading<H>, changes: u32) -> Option<()> {
        let is_undisturbed =
            |state: &State<H>| state.tables.cohorts.changes == changes && !state.tables.watches.any_invalidated();
        if loading.unsaved != 0 {
            let needs = loading.plan.needs.iter().enumerate().filter(|(index, _)| loading.unsaved >> index & 1 == 1);
            let read = |need: &Rc<crate::Need<_>>| self.host.read(handle, &need.variable).map(|it| self.bin.keep(it));
            let mut own_values: Vec<_> = needs.map(|(_, need)| (need.name.clone(), read(need))).collect();
            let mut state = Some(self.state()).filter(|state| is_undisturbed(state))?;
            let member = state.tables.cohorts.members.get_mut(&node)?;
            own_values.extend(std::mem::take(&mut member.own_values));
            member.own_values = own_values.into();
        }
        for (need, answer) in loading.plan.needs.iter().zip(loading.answers.iter()) {
            let Some(assignment) = answer.assignment() else { continue };
            (self.host.write(handle, need, assignment) && is_undisturbed(&self.state())).then_some(())?;
        }
        let mut state = self.state();
        let member = state.tables.cohorts.enrol(loading.cohort, node)?;
        if self.host.hears_unloading(&loading.plan) && !std::mem::replace(&mut member.is_exit_watched, true) {
            self.host.watch_exiting(node);
        }
        Some(())
    }

    /// Whether the node is still where it was when its `_loaded` began.
    #[inline]
    fn is_in_callback(&self, node: NodeId, changes: u32) -> bool {
        let state = self.state();
        let as_dependent = || state.schedule.progress(state.tables.tree.find(node)?).map(|progress| progress.is_busy());
        state.tables.cohorts.changes == changes
            || state.tables.cohorts.members.get(&node).map(|it| it.is_busy).or_else(as_dependent) == Some(true)
    }

    /// A node has had its `_exit_tree`. False if it is no member.
    #[inline]
    pub(super) fn unload_member(&self, node: NodeId) -> bool {
        let mut state = self.state();
        if log::log_enabled!(log::Level::Debug) {
            promote(&mut state, &self.host, node);
        }
        let Some(plan) = state.tables.cohorts.members.get(&node).map(|it| Rc::clone(&it.plan)) else { return false };
        let stage = state.tables.cohorts.leave(node, Stage::Exiting);
        drop(state);
        if let (Some(Stage::Loaded(..)), Some(handle)) = (stage, self.host.open(node)) {
            self.host.call_unloaded(&handle, &plan);
        }
        true
    }
}

#[inline]
fn prepare<H: Host>(state: &mut State<H>, host: &H, node: NodeId) -> Option<Loading<H>> {
    let member = state.tables.cohorts.members.get(&node)?;
    let (Stage::Entering(parent), plan, was_set) = (member.stage, Rc::clone(&member.plan), member.set) else {
        return None;
    };
    (state.tables.tree.find(node).is_none() && state.schedule.is_quiet(&state.tables)).then_some(())?;
    let known = state.tables.cohorts.find(parent, &plan).map(|(slot, cohort)| (slot, Rc::clone(&cohort.answers)));
    let (cohort, answers) = known.or_else(|| found_cohort(state, host, parent, &plan))?;
    let (mut set, mut saved) = (0, 0);
    for (index, (need, answer)) in plan.needs.iter().zip(answers.iter()).enumerate() {
        // No watch hears that an object has been freed, or that a node has unloaded.
        let is_plain =
            matches!(answer, Answer::Value(it) if !it.description.mortal) && unfilled_object(answer).is_none();
        let is_gone = || matches!(answer, Answer::Value(it) if !host.is_alive(it.value()));
        let is_unfilled = || unfilled_object(answer).is_some_and(|object| !host.is_filled(object));
        if !is_plain
            && (is_gone() || is_unfilled() || yet_to_load(&state.schedule, &state.tables, answer).next().is_some())
        {
            return None;
        }
        set |= u32::from(!matches!(answer, Answer::Own)) << index;
        saved |= u32::from(need.saves_own_value) << index;
    }
    // A variable that has lost its answer since the node was last in the tree must be reset.
    (was_set & !set == 0).then_some(())?;
    if set != was_set {
        state.tables.cohorts.members.get_mut(&node)?.set = set;
    }
    Some(Loading { cohort, plan, answers, unsaved: set & saved & !was_set })
}

#[cold]
fn found_cohort<H: Host>(
    state: &mut State<H>,
    host: &H,
    parent: Slot,
    plan: &Rc<PlanOf<H>>,
) -> Option<(Slot, Rc<Answers<H::Value>>)> {
    let tables = &mut state.tables;
    let slot = tables.tree.find_or_insert(tables.cohorts.new_id());
    tables.tree.set_parent(slot, Some(parent));
    let asker = Asker {
        slot,
        watch: Some(tables.watches.renew(slot)),
        patient: true,
        has_loaded: false,
        can_read: true,
        early: None,
    };
    let Verdict::Answered(answers) = judge(tables, host, asker, plan, false) else {
        tables.watches.renew(slot);
        tables.tree.remove(slot);
        return None;
    };
    tables.cohorts.insert(slot, parent, Rc::clone(plan), answers);
    Some((slot, Rc::clone(&tables.cohorts.get(slot)?.answers)))
}
