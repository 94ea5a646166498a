//! The state of a node that loads.

use std::rc::Rc;

use smallvec::SmallVec;

use super::answer::Answers;
use super::defaults::Defaults;
use super::mirror::Slot;
use crate::kept::Kept;
use crate::{Host, Key, Need, NodeId, Plan, Problem, ProblemKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Outside the tree, and not asked to resolve there.
    Idle,
    /// Waits for the `_ready`s of the nodes that it entered with.
    Entering,
    /// About to be judged.
    Queued,
    Waiting,
    Failed,
    /// Its variables are being set.
    Injecting,
    Loaded,
}

/// Names a dependent for as long as it stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub slot: Slot,
    pub stay: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitKind {
    /// For an injected node to load. This wait may be dropped.
    Node,
    /// For a provider's `PROVIDE` variable.
    Variable,
    /// For a `reserve`, which may be kept from anywhere.
    Promise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub on: Slot,
    pub kind: WaitKind,
    /// The index of the need that waits.
    pub need: u32,
}

pub type Waits = SmallVec<[Wait; 2]>;

/// Why a node hasn't loaded.
#[derive(Default)]
pub struct Blocked {
    pub waits: Waits,
    /// It lacks an answer, rather than only waiting for injected nodes to load.
    pub lacks_answer: bool,
    pub lacks_component: bool,
    /// A failure that judging the node again would not show.
    pub problem: Option<Problem>,
    /// What has been logged since the node last loaded or entered.
    pub reported: Vec<(ProblemKind, Option<Key>)>,
    /// When its wait for a reservation began.
    pub stalled_since: Option<f64>,
    /// The processing flags that were switched off.
    pub suspended: Option<u8>,
    /// The last in `_ready` order of the nodes that it waits for and that were yet to be judged.
    pub last_awaited: u64,
    /// Shared by the nodes of a cycle.
    pub circle: u32,
    /// It no longer waits for the nodes of its circle.
    pub ignores_circle: bool,
}

/// What a variable held before it was injected.
pub struct Original<H: Host> {
    pub need: Rc<Need<H::Variable>>,
    pub value: Option<Box<Kept<H::Value>>>,
}

pub struct Dependent<H: Host> {
    pub plan: Rc<Plan<H>>,
    /// The plan with which `_loaded` was called, until `_unloaded` is.
    pub loaded_with: Option<Rc<Plan<H>>>,
    pub answers: Answers<H>,
    /// One for each variable that holds an injected value.
    pub originals: SmallVec<[Original<H>; 3]>,
    /// Present once `depend` has been called.
    pub defaults: Option<Box<Defaults<H>>>,
    pub blocked: Option<Box<Blocked>>,
    /// Its place in `_ready` order.
    pub order: u64,
    pub stay: u32,
    /// How often it has loaded in the settling with this number.
    pub loads: (u32, u32),
    pub status: Status,
    /// Its answers may have changed.
    pub dirty: bool,
    /// It must load again even if they haven't.
    pub forced: bool,
    /// One of its callbacks is running, so the next must wait.
    pub busy: bool,
    /// Some node may be waiting for it, so it may be on a cycle.
    pub awaited: bool,
    exit_is_watched: bool,
}

impl<H: Host> Dependent<H> {
    pub fn new(plan: Rc<Plan<H>>, stay: u32) -> Self {
        Dependent {
            plan,
            loaded_with: None,
            answers: Answers::new(),
            originals: SmallVec::new(),
            defaults: None,
            blocked: None,
            order: 0,
            stay,
            loads: (0, 0),
            status: Status::Idle,
            dirty: false,
            forced: false,
            busy: false,
            awaited: false,
            exit_is_watched: false,
        }
    }

    /// For a node that will be owed something when it leaves. The rest are spared the connection.
    pub fn watch_exiting(&mut self, host: &H, node: NodeId) {
        if !std::mem::replace(&mut self.exit_is_watched, true) {
            host.watch_exiting(node);
        }
    }

    pub fn blocked(&mut self) -> &mut Blocked {
        self.blocked.get_or_insert_default()
    }

    /// False once the node's plan has lost its needs, as when its `HeirloomDependent` is removed.
    pub fn wants_loading(&self) -> bool {
        self.plan.is_dependent() || self.defaults.is_some()
    }

    /// It will be judged without anything else having to change.
    pub fn is_pending(&self) -> bool {
        match self.status {
            Status::Entering | Status::Queued | Status::Injecting => true,
            Status::Waiting | Status::Failed => self.dirty,
            Status::Idle | Status::Loaded => false,
        }
    }

    pub fn is_stuck(&self) -> bool {
        self.status == Status::Waiting && !self.dirty
    }
}
