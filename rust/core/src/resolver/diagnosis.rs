//! Putting a finding into words: the variable, the key, the cause and the remedy.

use super::answer::Answer;
use super::dependent::Status;
use super::lookup::{Finding, Found, Origin};
use super::mirror::Slot;
use super::scope::{Content, Offer, Source};
use super::state::State;
use crate::{Host, Need, NodeId, Problem, ProblemKind, Relation, Shape};

/// An error lists this many things of a kind.
pub const MAX_LISTED: usize = 4;

/// "a, b and c", cut short after [`MAX_LISTED`].
pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let mut shown: Vec<String> = items.take(MAX_LISTED).collect();
    let last = if more > 0 { Some(format!("{more} more")) } else { shown.pop() };
    match last {
        Some(last) if !shown.is_empty() => format!("{} and {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

impl Relation {
    pub fn noun(self) -> &'static str {
        match self {
            Relation::Provider => "provider",
            Relation::Sibling => "sibling",
            Relation::Child => "child",
            Relation::Ancestor => "ancestor",
        }
    }
}

impl<H: Host> State<H> {
    /// `None` for an answer, or for something to wait for.
    pub fn fault_kind<V>(&self, need: &Need<V>, finding: &Finding<H>) -> Option<ProblemKind> {
        Some(match finding {
            Finding::Nothing if need.relation == Relation::Provider => ProblemKind::Unanswered,
            Finding::Nothing => ProblemKind::MissingComponent,
            Finding::Ambiguous(_) | Finding::Crowded(_) => ProblemKind::Ambiguous,
            Finding::Mismatch(_) => ProblemKind::Mismatch,
            Finding::Restricted(_) => ProblemKind::Restricted,
            Finding::Reserved(offer) if matches!(offer.content, Content::Refused(_)) => ProblemKind::Refused,
            _ => return None,
        })
    }

    pub fn problem<V>(&mut self, host: &H, slot: Slot, need: &Need<V>, kind: ProblemKind, found: &Found<H>) -> Problem {
        let node = self.mirror[slot].id;
        let message = format!("{}, but {}", wish(need), self.obstacle(host, slot, need, found));
        Problem { node, path: host.path(node), kind, key: Some(need.key.clone()), message }
    }

    /// The engine has refused a value that fitted all that reflection shows of the variable.
    pub fn rejection<V>(&self, host: &H, node: NodeId, need: &Need<V>, answer: &Answer<H>) -> Problem {
        let given = match answer {
            Answer::Given(given) => given.description.shape.to_string(),
            _ => answer.nodes().first().map_or_else(|| "Array".into(), |node| host.class(*node).key().to_string()),
        };
        let message = format!(
            "{}, but the answer is of type `{given}`, which the variable, of type `{}`, doesn't take. If that is an inner \
             class or a script without `class_name`, provide a value of that very class, or give it a `class_name`.",
            wish(need),
            need.accepts
        );
        Problem { node, path: host.path(node), kind: ProblemKind::Mismatch, key: Some(need.key.clone()), message }
    }

    /// Who an answer comes from.
    pub fn source(&self, host: &H, origin: Origin) -> String {
        let path = origin.slot().map(|slot| host.path(self.mirror[slot].id)).unwrap_or_default();
        match origin {
            Origin::Fake(_) => format!("a fake on {path}"),
            Origin::Autoload(_) => format!("the autoload {path}"),
            Origin::Fallback(_) => format!("the fallback on {path}"),
            Origin::Ancestor(_) | Origin::Component(_) => path,
            Origin::Default => "its default".into(),
            Origin::Nowhere => "nobody".into(),
        }
    }

    /// Why a need has no answer, and what to do about it.
    pub fn obstacle<V>(&mut self, host: &H, slot: Slot, need: &Need<V>, (finding, origin): &Found<H>) -> String {
        let (source, key) = (self.source(host, *origin), &need.key);
        match finding {
            Finding::Nothing if need.relation == Relation::Provider => self.why_unanswered(host, slot, need),
            Finding::Nothing => self.why_no_component(host, slot, need),
            Finding::Reserved(offer) => match &offer.content {
                Content::Refused(reason) => format!("{source} can't provide it: {reason}"),
                _ => format!("{source} has only reserved it: {}", self.why_reserved(host, *origin, offer)),
            },
            Finding::Absent(given) => match given.description.node.filter(|node| self.mirror.find(*node).is_some()) {
                Some(node) => format!(
                    "the one from {source}, {}, has left the tree. Add it again, or provide another.",
                    host.path(node)
                ),
                None => format!("the one from {source} has been freed. Provide another."),
            },
            Finding::Ambiguous(offers) => format!(
                "{source} has {} equal matches: {}. Ask for a more exact class, or give each its own `key=`.",
                offers.len(),
                list(offers.iter().map(|offer| name_offer(host, offer)))
            ),
            Finding::Crowded(nodes) => format!(
                "{} match: {}. Remove one, ask for a more exact class, or take them all as `Array[{key}]`.",
                nodes.len(),
                list(nodes.iter().map(|node| host.path(*node)))
            ),
            Finding::Mismatch(shape) => {
                let unnamed = match shape {
                    Shape::Object(_) => {
                        " If either is an inner or unnamed class, give it a `class_name`, or use `key=`."
                    }
                    _ => "",
                };
                format!(
                    "the answer from {source} is of type `{shape}`, and the variable is of type `{}`. Change one to fit \
                     the other.{unnamed}",
                    need.accepts
                )
            }
            Finding::Restricted(by) => format!(
                "below {} that value is given only as a view. Use its view class as the type, or the option `view`.",
                host.path(self.mirror[*by].id)
            ),
            Finding::Answer(_) | Finding::Soon | Finding::Unmade => format!("{source} is yet to give it."),
        }
    }

    fn why_reserved(&self, host: &H, origin: Origin, offer: &Offer<H>) -> String {
        if let Source::Lender(lender, _) = offer.source {
            return format!(
                "the module host {} has not started. Call its `start()`, or see `Heirloom.explain` of it for the module that \
                 is still starting.",
                host.path(lender)
            );
        }
        let (Source::Variable(name), Some(provider)) = (&offer.source, origin.slot()) else {
            return format!(
                "it is yet to provide `{}`. Call `Heirloom.provide` there, or `Heirloom.withdraw`.",
                offer.key()
            );
        };
        let record = &self.mirror[provider];
        let plan = record.scope().and_then(|scope| scope.plan.as_ref());
        let is_manual =
            plan.is_some_and(|plan| plan.supplies.iter().any(|supply| supply.name == *name && supply.manual));
        let was_read = record.scope().is_some_and(|scope| scope.ever_read);
        match record.dependent.as_ref().map(|dependent| dependent.status) {
            Some(Status::Failed) => {
                format!("its `{name}` is read once it has loaded, and it has failed. Mend that first.")
            }
            Some(Status::Waiting) => format!(
                "its `{name}` is read once it has loaded, and it is waiting too. `Heirloom.explain` says for what."
            ),
            _ if is_manual => format!("its `{name}` is `manual`. Set it, then call `Heirloom.provided` on that node."),
            _ if was_read => format!(
                "its `{name}` was null. Set it, then call `Heirloom.provided` on that node, or mark it `optional`."
            ),
            _ => format!(
                "its `{name}` is read once it is ready. Outside the tree, call `Heirloom.provided` on that node."
            ),
        }
    }
}

fn wish<V>(need: &Need<V>) -> String {
    match need.relation {
        Relation::Provider => format!("`{}` needs `{}`", need.name, need.key),
        Relation::Ancestor => format!("`{}` needs an ancestor of class `{}`", need.name, need.key),
        relation => format!("`{}` needs a {} of class `{}`", need.name, relation.noun(), need.key),
    }
}

fn name_offer<H: Host>(host: &H, offer: &Offer<H>) -> String {
    let key = offer.key();
    match (&offer.source, offer.given().and_then(|given| given.description.node)) {
        (Source::Variable(name), _) => format!("its variable `{name}` (`{key}`)"),
        (_, Some(node)) => format!("{} (`{key}`)", host.path(node)),
        (Source::Lender(lender, _), None) => format!("a `{key}` from {}", host.path(*lender)),
        (Source::Call, None) => format!("a `{key}`"),
    }
}
