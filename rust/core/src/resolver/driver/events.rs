//! Following nodes into the tree and out of it.
//!
//! What an addition or a removal disturbs is parked until it is over, since the engine is in the middle of it.

use std::rc::Rc;

use super::members::enter_as_member;
use super::placement::{adopt, enter, evict, finish_entering, forget, open_scope, promote, stow_away, sweep};
use super::resolver::Resolver;
use super::state::State;
use crate::resolver::cohorts::Stage;
use crate::resolver::components::walk_below;
use crate::resolver::providers::AutoloadNode;
use crate::resolver::schedule::{Event, Status};
use crate::resolver::tree::{Place, Slot};
use crate::{Host, NodeId, PlanOf};

/// Records that have left the tree are swept at the end of each frame, or when there are this many.
const MAX_UNWATCHED: usize = 64;

impl<H: Host> Resolver<H> {
    /// A node has had its `_enter_tree`. `plan` is left out if it would be empty.
    #[inline]
    pub fn node_added(&self, node: NodeId, parent: Option<NodeId>, plan: Option<Rc<PlanOf<H>>>) {
        if self.announce(node, parent, plan) && self.state().tables.descendants.any() {
            self.list_as_descendant(node, parent);
        }
        self.fill_early_variables();
    }

    /// Those that a node added below itself as it left the tree come back with it, and the engine doesn't announce them again.
    fn list_as_descendant(&self, node: NodeId, parent: Option<NodeId>) -> Option<()> {
        self.add_descendant(node, parent?)?;
        let stowaways: Vec<_> = {
            let tables = &self.state().tables;
            walk_below(&self.host, node, |below| tables.tree.is_announced(below)).collect()
        };
        for below in stowaways {
            let known = self.state().tables.tree.find(below);
            let slot = known.map(|_| self.locate(below));
            if !slot.is_some_and(|slot| self.state().tables.descendants.is_member(slot)) {
                self.host.parent(below).and_then(|parent| self.add_descendant(below, parent));
            }
        }
        Some(())
    }

    /// `None` if no list could have a node there.
    fn add_descendant(&self, node: NodeId, parent: NodeId) -> Option<()> {
        let State { tables, schedule, .. } = &mut *self.state();
        tables.tree.is_announced(node).then_some(())?;
        let mark = schedule.mark(tables);
        tables.descendants.add(
            (&mut tables.tree, &mut tables.components),
            &mut tables.watches,
            &self.host,
            node,
            parent,
        );
        schedule.park_since(tables, mark, || None);
        tables.descendants.covers(node).then_some(())
    }

    /// False if it is no news.
    #[inline]
    fn announce(&self, node: NodeId, parent: Option<NodeId>, plan: Option<Rc<PlanOf<H>>>) -> bool {
        let mut state = self.state();
        let has_record = state.tables.tree.find(node).is_some();
        let is_plain = plan.is_none() && !has_record && !state.schedule.any_done();
        let (root, tree) = (state.root, &mut state.tables.tree);
        if tree.additions.follows(node, parent)
            && is_plain
            && parent != root
            && parent.is_some_and(|it| tree.find(it).is_none())
        {
            // It comes with a parent that is entering, and neither is of any interest. A child of the root may be an autoload.
            let is_news = tree.set_announced(node, true);
            if is_news {
                tree.additions.node_added(&self.host, node, parent, true);
            }
            return is_news;
        }
        // An unannounced parent is in its own `_enter_tree`.
        let may_be_entering = |parent| !tree.additions.is_empty() || !tree.is_announced(parent);
        let parent_slot = match parent.map(|parent| (parent, tree.find_in_tree(parent))) {
            Some((parent, None)) if plan.is_some() || has_record || may_be_entering(parent) => {
                drop(state);
                let slot = self.locate(parent);
                state = self.state();
                Some(slot)
            }
            known => known.and_then(|(_, slot)| slot),
        };
        if !state.tables.tree.set_announced(node, true) {
            return false;
        }
        let place = parent_slot.map(|parent| state.tables.tree.place(parent));
        state.tables.tree.additions.node_added(&self.host, node, parent, place == Some(Place::Entering));
        state.root = state.root.or(parent.is_none().then_some(node));
        state.update_tree_watch(&self.host);
        let is_child_of_root = parent.is_some() && parent == state.root;
        let may_be_member = place == Some(Place::Settled) && !has_record && !is_child_of_root;
        let settled_parent = parent_slot.filter(|_| may_be_member);
        let plan = plan.filter(|plan| !settled_parent.is_some_and(|it| enter_as_member(&mut state, node, it, plan)));
        let is_of_interest = plan.is_some()
            || has_record
            || is_child_of_root
            || parent_slot
                .is_some_and(|it| state.tables.components.has_family(it) || state.tables.paths.awaits_child(it));
        if is_of_interest && place == Some(Place::Outside) {
            stow_away(&mut state, &self.host, node);
        } else if is_of_interest {
            drop(state);
            self.admit(node, parent_slot, plan, has_record, is_child_of_root);
        }
        true
    }

    #[inline]
    fn admit(
        &self,
        node: NodeId,
        parent: Option<Slot>,
        plan: Option<Rc<PlanOf<H>>>,
        has_record: bool,
        is_child_of_root: bool,
    ) {
        let plan = plan.or_else(|| has_record.then(|| self.host.plan(node)));
        let mut guard = self.state();
        let state = &mut *guard;
        if parent.is_some_and(|parent| !state.tables.tree.has(parent)) {
            return;
        }
        let mark = state.schedule.mark(&mut state.tables);
        let mut has_paths = false;
        let slot = plan.map(|plan| {
            let slot = state.tables.tree.find_or_insert(node);
            if !has_record {
                state.tables.tree.put_inside(slot, parent);
            } else if !state.tables.tree.is_inside(slot) || state.tables.tree.parent(slot) != parent {
                enter(state, &self.host, slot, parent);
            }
            promote(state, &self.host, node);
            has_paths = plan.provides.iter().any(|variable| variable.path.is_some());
            let is_early = plan.needs.iter().any(|need| need.early) && !self.host.is_ready(node);
            adopt(state, &self.host, slot, plan);
            if is_early {
                state.schedule.start_early(slot);
            }
            slot
        });
        let tables = &mut state.tables;
        if let Some(parent) = parent.filter(|parent| tables.components.has_family(*parent)) {
            tables.components.add(&mut tables.tree, &mut tables.watches, &self.host, parent, node);
        }
        if let Some(parent) = parent.filter(|parent| tables.paths.awaits_child(*parent)) {
            tables.paths.named(&mut tables.watches, &self.host, parent, node);
        }
        state.schedule.park_since(&mut state.tables, mark, || None);
        // One that loaded outside the tree unloads as it enters.
        let unload = slot
            .filter(|_| has_record)
            .and_then(|slot| state.schedule.begin_unloading(&mut state.tables, &self.host, slot));
        let stowaways = has_record.then(|| state.stowaways.remove(&node)).flatten();
        drop(guard);
        if is_child_of_root {
            self.enrol_autoload(node);
        }
        if let Some(stowaways) = stowaways {
            self.postpone(|| {
                stowaways.into_iter().filter(|it| self.host.is_inside_tree(*it)).for_each(|it| self.replan(it))
            });
        }
        unload.into_iter().for_each(|step| self.run(step));
        if has_paths {
            self.fill_from_paths(node);
        }
    }

    fn enrol_autoload(&self, node: NodeId) -> Option<()> {
        let autoload = self.host.autoload(node)?;
        let value = self.take_value(self.host.value_of(node), None, None)?;
        let state = &mut *self.state();
        let slot = state.tables.tree.find_in_tree(node)?;
        let mark = state.schedule.mark(&mut state.tables);
        open_scope(state, &self.host, slot);
        let autoload =
            AutoloadNode { slot, rank: autoload.rank, name: autoload.name, class: self.host.class(node), value };
        state.tables.bindings.autoloads.add(&mut state.tables.watches, autoload);
        state.schedule.park_since(&mut state.tables, mark, || None);
        Some(())
    }

    pub fn node_ready(&self, node: NodeId) {
        self.state().tables.tree.additions.node_ready(node);
    }

    /// The engine is still renaming it, so what that disturbs is put off.
    pub fn node_renamed(&self, node: NodeId) {
        let State { tables, schedule, .. } = &mut *self.state();
        tables.tree.additions.expect_change();
        let mark = schedule.mark(tables);
        if let Some(slot) = tables.tree.find_in_tree(node) {
            tables.paths.renamed(&tables.tree, &mut tables.watches, slot);
        }
        if let Some(parent) = self.host.parent(node).and_then(|parent| tables.tree.find_in_tree(parent)) {
            tables.paths.named(&mut tables.watches, &self.host, parent, node);
        }
        schedule.park_since(tables, mark, || None);
        if schedule.any_parked() {
            self.host.watch_idle();
        }
    }

    /// A child has been added to `parent`, removed from it, or moved.
    #[inline]
    pub fn children_changed(&self, parent: NodeId) {
        let mut guard = self.state();
        let state = &mut *guard;
        let remaining = state.tables.tree.additions.children_changed(parent);
        let family = state.tables.tree.find(parent).filter(|parent| state.tables.components.minds_order(*parent));
        if (remaining.is_some() || family.is_some()) && self.host.is_busy(parent) {
            let mark = state.schedule.mark(&mut state.tables);
            family.into_iter().for_each(|family| state.tables.reorder(family));
            state.schedule.park_since(&mut state.tables, mark, || Some(parent));
            if state.schedule.any_parked() {
                self.host.watch_idle();
            }
        } else if let Some(remaining) = remaining.filter(|it| !state.tables.tree.additions.end_removal(*it)) {
            drop(guard);
            self.end_additions(remaining);
        } else if state.schedule.any_parked() {
            // The engine still has to tell the removed node, so nothing may free that yet.
            state
                .last_removed
                .take()
                .filter(|node| self.host.parent(*node).is_none())
                .into_iter()
                .for_each(|node| self.host.watch_exited(node));
        }
    }

    pub fn tree_changed(&self) {
        let mut state = self.state();
        state.has_tree_changed = true;
        let remaining = state.tables.tree.additions.tree_changed(&self.host);
        state.update_tree_watch(&self.host);
        drop(state);
        remaining.into_iter().for_each(|remaining| self.end_additions(remaining));
    }

    /// Ends every addition, for a host that knows that none is under way.
    pub fn end_all_additions(&self) {
        self.state().tables.tree.additions.forget_early();
        self.end_additions(0);
    }

    #[inline]
    fn end_additions(&self, remaining: usize) {
        let mut guard = self.state();
        while let Some(root) = guard.tables.tree.additions.end_one(remaining) {
            if guard.tables.cohorts.members.contains_key(&root) {
                let is_alone = guard.tables.tree.additions.is_empty() && !guard.schedule.any_done();
                guard.update_tree_watch(&self.host);
                drop(guard);
                if is_alone && self.load_member(root) {
                    return self.catch_up();
                }
                guard = self.state();
                promote(&mut guard, &self.host, root);
            }
            if let Some(root) = guard.tables.tree.find_in_tree(root) {
                finish_entering(&mut guard, root, true);
            }
        }
        let state = &mut *guard;
        if remaining == 0 {
            state.schedule.set_any_done(false);
        }
        state.update_tree_watch(&self.host);
        drop(guard);
        self.catch_up();
    }

    /// A node has had its `_exit_tree`.
    ///
    /// `node_removed` is too late for user code: the engine has taken the node off its processing lists by then, yet counts
    /// it as in the tree, and `set_process` there leaves a dangling pointer on them.
    pub fn node_exiting(&self, node: NodeId) {
        if self.unload_member(node) {
            return;
        }
        let unload = {
            let state = &mut *self.state();
            let Some(slot) = state.tables.tree.find_in_tree(node) else { return };
            let mark = state.schedule.mark(&mut state.tables);
            state.schedule.start_over(&mut state.tables, &self.host, slot, Event::Leave);
            state.schedule.park_since(&mut state.tables, mark, || self.host.parent(node));
            state.schedule.begin_unloading(&mut state.tables, &self.host, slot)
        };
        unload.into_iter().for_each(|step| self.run(step));
    }

    /// The tree has announced a node's removal. This runs no user code.
    #[inline]
    pub fn node_removed(&self, node: NodeId) {
        let state = &mut *self.state();
        if !state.tables.tree.set_announced(node, false) {
            return;
        }
        state.last_removed = Some(node);
        state.tables.components.forget_census();
        if !state.tables.tree.additions.is_empty() {
            state.tables.tree.additions.node_removed(&self.host, node);
        }
        if let Some(member) = state.tables.cohorts.members.get(&node) {
            let is_owed = || self.host.hears_unloading(&member.plan) || log::log_enabled!(log::Level::Debug);
            if state.tables.tree.find(node).is_some() || (matches!(member.stage, Stage::Loaded(..)) && is_owed()) {
                promote(state, &self.host, node);
            } else if state.tables.cohorts.leave(node, Stage::Left).is_some()
                && state.tables.cohorts.unwatched.len() >= MAX_UNWATCHED
            {
                state.tables.cohorts.sweep(&self.host);
            }
        }
        let mut is_urgent = false;
        if let Some(slot) = state.tables.tree.find_in_tree(node) {
            let mark = state.schedule.mark(&mut state.tables);
            is_urgent = evict(state, &self.host, slot);
            let disturbed: Vec<Slot> = state.schedule.jobs_since(&mut state.tables, mark).collect();
            is_urgent |= disturbed.into_iter().any(|slot| {
                let is_loaded = state.schedule.progress(slot).is_some_and(|it| it.status() == Status::Loaded);
                is_loaded && state.tables.dependents.plan(slot).is_some_and(|plan| self.host.hears_unloading(plan))
            });
            if state.unwatched.len() >= MAX_UNWATCHED {
                sweep(state, &self.host);
            }
            state.schedule.park_since(&mut state.tables, mark, || self.host.parent(node));
        } else if state.tables.bindings.presence.has(node) {
            // It was provided as a stowaway, below a node that had left.
            let mark = state.schedule.mark(&mut state.tables);
            state.tables.bindings.presence.moved(&mut state.tables.watches, node, false);
            state.schedule.park_since(&mut state.tables, mark, || self.host.parent(node));
        }
        if state.schedule.any_parked() || !state.tasks.is_empty() {
            // If the parent is leaving too, so are most of those that were disturbed, and its own removal is the one to hear
            // the end of. But an `_unloaded` must come while the node that it may use is still there.
            let grandparent = self.host.parent(node).and_then(|parent| self.host.parent(parent));
            if is_urgent || !grandparent.is_some_and(|grandparent| self.host.is_busy(grandparent)) {
                self.host.watch_exited(node);
            }
            self.host.watch_idle();
        }
    }

    /// A node or a provided object is gone.
    pub fn node_freed(&self, node: NodeId) {
        let scripts = forget(&mut self.state(), &self.host, node);
        scripts.iter().for_each(|waiter| self.host.end_wait(waiter, false));
        drop(scripts);
        self.settle();
    }
}
