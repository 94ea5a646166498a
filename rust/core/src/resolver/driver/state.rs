//! All that the resolver remembers.

use std::collections::VecDeque;

use crate::resolver::explain::Explainer;
use crate::resolver::lookup::Tables;
use crate::resolver::schedule::Schedule;
use crate::resolver::tree::Slot;
use crate::{Host, IdMap, NodeId};

pub enum Task {
    Call(Box<dyn FnOnce()>),
    SettleClaims,
}

pub struct State<H: Host> {
    pub tables: Tables<H>,
    pub schedule: Schedule<H>,
    /// The window.
    pub root: Option<NodeId>,
    /// Records outside the tree whose nodes may be freed unheard. Hearing it costs more than asking later, as most are by then.
    pub unwatched: Vec<Slot>,
    /// By node, those that were added below it as it left the tree. The engine counts them as in the tree all along.
    pub stowaways: IdMap<Vec<NodeId>>,
    pub last_removed: Option<NodeId>,
    /// Each is run when no addition is under way, and its node, if it has one, is not busy.
    pub tasks: VecDeque<(Option<NodeId>, Task)>,
    /// Some provided object has had markers of its own.
    pub any_objects: bool,
    /// What the host was last told with `watch_tree`.
    pub watches_tree: bool,
    pub has_tree_changed: bool,
}

impl<H: Host> State<H> {
    pub fn new() -> Self {
        State {
            tables: Tables::new(),
            schedule: Schedule::new(),
            root: None,
            unwatched: Vec::new(),
            stowaways: IdMap::default(),
            last_removed: None,
            tasks: VecDeque::new(),
            any_objects: false,
            watches_tree: false,
            has_tree_changed: false,
        }
    }

    pub fn explainer<'a>(&'a mut self, host: &'a H) -> Explainer<'a, H> {
        Explainer { tables: &mut self.tables, schedule: &self.schedule, host }
    }

    /// The tree's signals cost every node something, so they are heard only while an addition must be told by them, or until
    /// the frame's first change, after which parents that block their signals are searched for moves.
    #[inline]
    pub fn update_tree_watch(&mut self, host: &H) {
        let is_wanted = self.tables.tree.additions.needs_tree_signals()
            || (!self.has_tree_changed && self.tables.components.ordered_parents().len() > 0);
        if std::mem::replace(&mut self.watches_tree, is_wanted) != is_wanted {
            host.watch_tree(is_wanted);
        }
    }
}
