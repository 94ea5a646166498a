//! Additions to one node's plan, beyond its script's: the needs of a `HeirloomDependent`, or of a module host.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use heirloom_core::NodeId;
use rustc_hash::FxHashMap;

use super::plans::empty_plan;
use crate::engine;
use crate::plan::Plan;

/// Adds to a copy of the script's plan. It runs again if the script is replaced or reloaded.
pub type Amendment = Rc<dyn Fn(&mut Plan)>;

#[derive(Default)]
struct Attached {
    /// By owner, in the order of attaching.
    amendments: Vec<(NodeId, Amendment)>,
    /// The script's plan and the amended one. The resolver takes another plan for a change, so it must stay the same.
    made: Option<(Rc<Plan>, Rc<Plan>)>,
}

thread_local! {
    static ATTACHED: ManuallyDrop<RefCell<FxHashMap<NodeId, Attached>>> = ManuallyDrop::default();
}

/// Spares most games a lookup for every node.
static IS_USED: AtomicBool = AtomicBool::new(false);

/// Sets, or with `None` removes, what `owner` adds to the node's plan. The resolver must then be told with `replan`.
pub fn set(node: NodeId, owner: NodeId, amendment: Option<Amendment>) {
    IS_USED.store(true, Ordering::Relaxed);
    engine::watch_free(node);
    ATTACHED.with(|all| {
        let mut all = all.borrow_mut();
        let attached = all.entry(node).or_default();
        attached.made = None;
        attached.amendments.retain(|(other, _)| *other != owner);
        attached.amendments.extend(amendment.map(|amendment| (owner, amendment)));
        if attached.amendments.is_empty() {
            all.remove(&node);
        }
    });
}

/// The node's whole plan, given its script's.
#[inline]
pub fn amend(node: NodeId, base: Option<Rc<Plan>>) -> Option<Rc<Plan>> {
    if IS_USED.load(Ordering::Relaxed) { amended(node, &base).or(base) } else { base }
}

fn amended(node: NodeId, base: &Option<Rc<Plan>>) -> Option<Rc<Plan>> {
    let (amendments, made) =
        ATTACHED.with(|all| all.borrow().get(&node).map(|it| (it.amendments.clone(), it.made.clone())))?;
    let base = base.clone().unwrap_or_else(empty_plan);
    if let Some((_, plan)) = made.filter(|(made_from, _)| Rc::ptr_eq(made_from, &base)) {
        return Some(plan);
    }
    let mut plan = Plan::clone(&base);
    amendments.iter().for_each(|(_, amendment)| amendment(&mut plan));
    let plan = Rc::new(plan);
    ATTACHED.with(|all| all.borrow_mut().get_mut(&node).map(|attached| attached.made = Some((base, Rc::clone(&plan)))));
    Some(plan)
}

pub fn forget(node: NodeId) {
    if IS_USED.load(Ordering::Relaxed) {
        drop(ATTACHED.with(|all| all.borrow_mut().remove(&node)));
    }
}

pub fn clear() {
    drop(ATTACHED.with(|all| all.take()));
}
