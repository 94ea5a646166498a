//! The resolver's view of a node, as data and as text, for `explain`, the check and the debugger.

use std::fmt::Write;
use std::rc::Rc;

use super::Resolver;
use super::answer::Answer;
use super::dependent::{Status, WaitKind};
use super::lookup::{Asker, Finding};
use super::mirror::{Place, Slot};
use super::scope::Source;
use super::state::State;
use crate::{Host, Key, Need, NodeId, Problem, ProblemKind, Relation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeedState {
    Answered,
    /// Optional, and keeping its own value.
    Unanswered,
    /// Reserved, absent, or a node that is yet to load.
    Waiting,
    Failed(ProblemKind),
}

#[derive(Clone, Debug)]
pub struct NeedReport {
    pub variable: Key,
    pub key: Key,
    pub relation: Relation,
    pub state: NeedState,
    /// The provider that answers or is waited for, or the components that match.
    pub sources: Vec<NodeId>,
    /// The same in words.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct OfferReport {
    /// Every key that it answers, its own first.
    pub keys: Vec<Key>,
    /// The `PROVIDE` variable, if it comes from one.
    pub variable: Option<Key>,
    /// The `HeirloomProvider`, if it comes from one.
    pub lender: Option<NodeId>,
    pub reserved: bool,
    pub fallback: bool,
}

#[derive(Clone, Debug)]
pub struct NodeReport {
    pub node: NodeId,
    /// For a node with no dependencies: idle, entering or loaded.
    pub status: Status,
    pub is_dependent: bool,
    pub needs: Vec<NeedReport>,
    /// Sorted by key.
    pub offers: Vec<OfferReport>,
    pub problems: Vec<Problem>,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Idle => "outside the tree",
            Status::Entering => "entering",
            Status::Queued | Status::Injecting => "loading",
            Status::Waiting => "waiting",
            Status::Failed => "failed",
            Status::Loaded => "loaded",
        }
    }
}

impl<H: Host> Resolver<H> {
    /// The nodes in the tree that depend on something or provide something, in no order.
    pub fn wired_nodes(&self) -> Vec<NodeId> {
        let state = self.state();
        let records = state.mirror.slots().map(|slot| &state.mirror[slot]).filter(|record| record.is_in_tree());
        records
            .filter(|record| {
                record.dependent.is_some() || record.scope().is_some_and(|scope| scope.all_offers().next().is_some())
            })
            .map(|record| record.id)
            .collect()
    }

    pub fn inspect(&self, node: NodeId) -> NodeReport {
        let slot = self.locate(node);
        let mut state = self.state();
        let record = &state.mirror[slot];
        let offers = record.scope().into_iter().flat_map(|scope| scope.all_offers()).map(|offer| OfferReport {
            keys: offer.keys.clone(),
            variable: if let Source::Variable(name) = &offer.source { Some(name.clone()) } else { None },
            lender: if let Source::Lender(lender, _) = offer.source { Some(lender) } else { None },
            reserved: offer.given().is_none(),
            fallback: offer.fallback,
        });
        let mut offers: Vec<_> = offers.collect();
        offers.sort_by(|a, b| a.keys[0].name().cmp(b.keys[0].name()));
        let status = record.dependent.as_ref().map(|dependent| dependent.status).unwrap_or(match record.place {
            Place::Outside => Status::Idle,
            Place::Entering | Place::Done => Status::Entering,
            Place::Settled => Status::Loaded,
        });
        let plan = record.dependent.as_ref().map(|dependent| Rc::clone(&dependent.plan));
        let needs = plan.iter().flat_map(|plan| plan.needs.iter().enumerate());
        let needs = needs.map(|(index, need)| state.report_need(&self.host, slot, index, need)).collect();
        NodeReport {
            node,
            status,
            is_dependent: plan.is_some(),
            needs,
            offers,
            problems: state.problems(&self.host, slot),
        }
    }

    /// Each dependency, its state, and who answers it or what it waits for; then what the node provides.
    pub fn explain(&self, node: NodeId) -> String {
        let report = self.inspect(node);
        let none = if report.needs.is_empty() { ", with no dependencies" } else { "" };
        let mut text = format!("{}: {}{none}\n", self.host.path(node), report.status.name());
        for need in &report.needs {
            let relation =
                if need.relation == Relation::Provider { String::new() } else { format!("{} ", need.relation.noun()) };
            let _ = writeln!(text, "  `{}` ({relation}`{}`): {}", need.variable, need.key, need.text);
        }
        for problem in report.problems.iter().filter(|problem| problem.key.is_none()) {
            let _ = writeln!(text, "  {}", problem.message);
        }
        for offer in &report.offers {
            let verb = if offer.reserved { "reserves" } else { "provides" };
            let _ =
                writeln!(text, "  {verb} `{}`{}", offer.keys[0], if offer.fallback { ", as a fallback" } else { "" });
        }
        text
    }
}

impl<H: Host> State<H> {
    fn report_need<V>(&mut self, host: &H, slot: Slot, index: usize, need: &Need<V>) -> NeedReport {
        let found = self.look_for(host, Asker::passing(slot), need);
        let provider = found.1.slot().filter(|_| need.relation == Relation::Provider).map(|slot| self.mirror[slot].id);
        let mut sources: Vec<NodeId> = provider.into_iter().collect();
        let blocked = self.mirror[slot].dependent.as_ref().and_then(|dependent| dependent.blocked.as_deref());
        let rejection = blocked
            .and_then(|blocked| blocked.problem.as_ref())
            .filter(|problem| problem.key.as_ref() == Some(&need.key));
        let mut waits = blocked.into_iter().flat_map(|blocked| &blocked.waits);
        let awaited = waits.find(|wait| wait.need as usize == index && wait.kind == WaitKind::Node);
        let (state, text) = match (&found.0, rejection, awaited) {
            (_, Some(problem), _) => (NeedState::Failed(problem.kind), format!("failed: {}", problem.message)),
            (Finding::Answer(Answer::Keep), ..) => (NeedState::Unanswered, "optional, and nothing answers it".into()),
            (Finding::Answer(_), _, Some(wait)) => {
                sources = vec![self.mirror[wait.on].id];
                (NeedState::Waiting, format!("waits for {} to load", host.path(sources[0])))
            }
            (Finding::Answer(Answer::Given(_)) | Finding::Unmade, ..) => {
                (NeedState::Answered, format!("answered by {}", self.source(host, found.1)))
            }
            (Finding::Answer(components), ..) => {
                sources = components.nodes().to_vec();
                let paths = super::diagnosis::list(sources.iter().map(|node| host.path(*node)));
                (
                    NeedState::Answered,
                    if sources.is_empty() { "no matches".into() } else { format!("answered by {paths}") },
                )
            }
            (finding, ..) => match (self.fault_kind(need, finding), self.obstacle(host, slot, need, &found)) {
                (Some(kind), obstacle) => (NeedState::Failed(kind), format!("failed: {obstacle}")),
                (None, obstacle) => (NeedState::Waiting, format!("waits: {obstacle}")),
            },
        };
        NeedReport { variable: need.name.clone(), key: need.key.clone(), relation: need.relation, state, sources, text }
    }
}
