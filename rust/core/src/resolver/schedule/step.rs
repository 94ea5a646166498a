//! What the schedule asks the driver to do. Each may run user code.

use std::rc::Rc;

use super::progress::Ticket;
use crate::kept::Kept;
use crate::resolver::dependents::Answers;
use crate::{Host, Key, NodeId, PlanOf};

pub enum Step<H: Host> {
    /// Fetch the node's plan anew, and its ancestors if it is outside the tree.
    Refresh(Ticket),
    /// Read a node's `PROVIDE` variables, as is due.
    Publish(NodeId),
    /// Publish those of them that have been assigned.
    Compare(NodeId),
    /// Read those that are fallbacks for the node's own needs.
    ReadOwn(NodeId),
    /// Log the `early` variables that had no answer.
    ReportEarly(Ticket),
    /// Set those `live` arrays of a loaded node that have changed.
    Update(Ticket, Answers<H::Value>),
    MakeDefault(Ticket, Key),
    /// Make a provided object a dependent, below its provider.
    AdoptObject {
        object: NodeId,
        provider: NodeId,
    },
    /// Set the variables.
    Inject(Ticket, Answers<H::Value>),
    /// Set them ahead of loading, for the getters of `PROVIDE` variables.
    InjectAhead(Ticket, Answers<H::Value>),
    /// Call `_loaded`, publish, and emit `loaded`.
    Load(Ticket),
    /// Both `Inject` and `Load`.
    InjectAndLoad(Ticket, Answers<H::Value>),
    Unload(Ticket, Rc<PlanOf<H>>),
    /// Give their own values back to the variables that have lost their answers.
    Reset(Ticket),
    /// The node no longer depends on anything.
    Retire(Ticket),
    /// Keep it from processing. With whether it was running.
    Hold(Ticket, bool),
    /// Log why the node has failed.
    Report(Ticket),
    /// Trace that it waits.
    Trace(NodeId),
    /// Resume a script that awaited a node.
    EndWait(Kept<H::Value>),
}
