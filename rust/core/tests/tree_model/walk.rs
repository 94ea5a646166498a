//! What each node should have, worked out the slow and obvious way.

use std::collections::{BTreeMap, BTreeSet};

use heirloom_core::*;

use crate::engine::{Offered, Value, World};

#[derive(Clone, Debug, PartialEq)]
enum Expected {
    Value(Value),
    OwnValue,
    Wait,
    Failure,
}

impl World {
    fn expected(&self, id: NodeId, need: &Need<usize>) -> Expected {
        let host = self.resolver.host();
        let or_own = |lack| if need.optional { Expected::OwnValue } else { lack };
        let mut matches: Vec<NodeId> = match need.relation {
            Relation::Child => host.children(id),
            Relation::Sibling => host.parent(id).map(|parent| host.children(parent)).unwrap_or_default(),
            Relation::Ancestor => self.lineage(id).collect::<Vec<_>>().into_iter().rev().collect(),
            Relation::Provider => {
                let is_present = |node, since| host.node(node).is_some_and(|node| node.inside || node.left_at < since);
                return match self
                    .lineage(id)
                    .skip(1)
                    .find_map(|above| self.node(above).offers.get(need.key.name()).cloned())
                {
                    None => or_own(Expected::Failure),
                    Some(Offered::Reserved) => Expected::Wait,
                    Some(Offered::Value(Value::Node(node), since)) if !is_present(node, since) => {
                        or_own(Expected::Wait)
                    }
                    Some(Offered::Value(value, _)) => Expected::Value(value),
                };
            }
        };
        matches.retain(|other| *other != id && self.node(*other).class == need.key);
        match matches.as_slice() {
            _ if need.all => Expected::Value(Value::Nodes(matches)),
            [] => or_own(Expected::Wait),
            [.., nearest] if need.relation == Relation::Ancestor => Expected::Value(Value::Node(*nearest)),
            [only] => Expected::Value(Value::Node(*only)),
            _ => Expected::Failure,
        }
    }

    pub fn check(&self, context: &str) {
        let host = self.resolver.host();
        let all: Vec<NodeId> = host.nodes.borrow().keys().copied().collect();
        let answers = |id: NodeId| host.plan(id).needs.iter().map(|need| self.expected(id, need)).collect::<Vec<_>>();
        let dependents = all.iter().filter(|id| host.is_inside_tree(**id) && host.plan(**id).is_dependent());
        let expected: BTreeMap<NodeId, Vec<Expected>> = dependents.map(|id| (*id, answers(*id))).collect();
        let has_failed = |id: &NodeId| expected[id].contains(&Expected::Failure);
        let lacks_answer = |id: &NodeId| has_failed(id) || expected[id].contains(&Expected::Wait);

        for id in &all {
            let is_loaded = self.node(*id).active;
            let is_suspended = self.node(*id).suspended;
            let Some(answers) = expected.get(id) else {
                assert!(!is_loaded && !is_suspended, "{context}: {id:?} is loaded or suspended with no reason");
                continue;
            };
            let context = format!("{context}: {answers:?}\n{}", self.resolver.explain(*id));
            assert_eq!(self.resolver.is_loaded(*id), is_loaded, "{context}");
            assert_eq!(is_suspended, !is_loaded, "{context}");
            assert_eq!(self.resolver.inspect(*id).status == Status::Failed, has_failed(id), "{context}");
            if is_loaded {
                let variables = self.node(*id).variables.clone();
                let held = |variable| variables.get(&variable).cloned().map_or(Expected::OwnValue, Expected::Value);
                assert_eq!(&(0..answers.len()).map(held).collect::<Vec<_>>(), answers, "{context}");
                continue;
            }
            // It may be unloaded only if it, or a node that it waits for however indirectly, lacks an answer.
            let (mut reached, mut pending) = (BTreeSet::from([*id]), vec![*id]);
            while let Some(waiter) = pending.pop() {
                let awaited = expected[&waiter].iter().flat_map(|answer| match answer {
                    Expected::Value(Value::Node(node)) => vec![*node],
                    Expected::Value(Value::Nodes(nodes)) => nodes.clone(),
                    _ => Vec::new(),
                });
                let is_waiting =
                    |node: &NodeId| expected.contains_key(node) && !has_failed(node) && !self.node(*node).active;
                pending.extend(awaited.filter(|node| is_waiting(node) && reached.insert(*node)).collect::<Vec<_>>());
            }
            assert!(reached.iter().any(lacks_answer), "{context}");
        }
    }
}
