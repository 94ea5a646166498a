//! Sorting what the resolver finds into faults, requirements and what is unverified.

use heirloom_core::{Key, Need, NeedReport, NeedState, Problem, ProblemKind, Relation, Resolver};

use super::analysis::{Analysis, Binding, Finding, FindingKind, MissingComponent, Wire};
use super::entering::Wiring;
use super::host::ModelHost;
use super::leads::Leads;
use super::model::Index;
use super::stage::{Role, Stage, id_at, index_of};

type ModelNeed = Need<Option<Key>>;

pub struct Judge<'a> {
    resolver: &'a Resolver<ModelHost>,
    stage: &'a Stage,
    wiring: &'a Wiring,
    leads: Leads<'a>,
    analysis: Analysis,
}

/// What a dependency that the resolver can't answer comes to.
enum Verdict {
    /// The game has an answer after all. The text says which.
    Answered(String),
    Fault,
    Requirement,
    /// With the reason.
    Unverified(String),
}

impl<'a> Judge<'a> {
    pub fn new(resolver: &'a Resolver<ModelHost>, stage: &'a Stage, wiring: &'a Wiring) -> Self {
        Judge { resolver, stage, wiring, leads: Leads::new(stage, wiring), analysis: Analysis::default() }
    }

    pub fn analysis(mut self, deadlocks: &[Problem]) -> Analysis {
        for index in self.stage.outside.into_iter().chain(self.stage.model.subtree(self.stage.scene.start)) {
            let own = self.wiring.faults.get(&index).into_iter().flatten();
            let deadlocks = deadlocks.iter().filter(|problem| problem.node == id_at(index));
            for fault in own.chain(&self.wiring.plans[index].bad_markers).chain(deadlocks.map(|it| &it.message)) {
                self.add(FindingKind::Fault, index, None, fault.clone());
            }
            if let Some(reason) = self.wiring.unread_hosts.get(&index) {
                self.add(FindingKind::Unverified, index, None, format!("its modules were not read: {reason}."));
            }
            self.judge_node(index);
        }
        let has_modules = !self.wiring.graphs.is_empty() || !self.wiring.unread_hosts.is_empty();
        Analysis { has_modules, ..self.analysis }
    }

    fn add(&mut self, kind: FindingKind, index: Index, key: Option<&Key>, message: String) -> &mut Finding {
        let findings = &mut self.analysis.findings;
        findings.push(Finding { kind, node: self.stage.path(index), key: key.cloned(), message, missing: None });
        let last = findings.len() - 1;
        &mut findings[last]
    }

    fn judge_node(&mut self, index: Index) {
        let (stage, report) = (self.stage, self.resolver.inspect(id_at(index)));
        self.analysis.bindings.extend(report.bindings.into_iter().map(|binding| Binding {
            node: stage.path(index),
            keys: binding.keys,
            variable: binding.variable,
            lender: binding.lender.map(|lender| stage.path(index_of(lender))),
            fallback: binding.fallback,
        }));
        // One for each need that has failed, in their order.
        let mut problems = report.problems.into_iter().filter(|problem| problem.key.is_some());
        for (need, report) in self.wiring.plans[index].needs.iter().zip(report.needs) {
            let problem = matches!(report.state, NeedState::Failed(_)).then(|| problems.next()).flatten();
            let (finding, text) = match problem {
                Some(problem) => self.judge_need(index, need, &report, problem),
                None => (None, report.text),
            };
            self.analysis.wires.push(Wire {
                node: stage.path(index),
                variable: report.variable,
                key: report.key,
                relation: report.relation,
                sources: report.sources.into_iter().map(|source| stage.path(index_of(source))).collect(),
                finding,
                text,
            });
        }
    }

    /// Adds the findings of a need that has failed, and returns their kind and what its wire says.
    fn judge_need(
        &mut self,
        index: Index,
        need: &ModelNeed,
        report: &NeedReport,
        problem: Problem,
    ) -> (Option<FindingKind>, String) {
        let graph = self.wiring.graphs.get(&index).filter(|_| need.name == need.key);
        let of_modules = graph.and_then(|graph| graph.required.iter().find(|(key, _)| *key == need.key));
        let wish = of_modules.map_or_else(|| wish(need), |(key, _)| format!("its modules need `{key}`"));
        let key = Some(&need.key);
        match self.verdict(index, need, report, problem.kind) {
            Verdict::Answered(text) => (None, text),
            Verdict::Requirement => {
                self.add(FindingKind::Requirement, index, key, format!("{wish} from outside the scene."));
                (Some(FindingKind::Requirement), "comes from outside the scene".into())
            }
            Verdict::Unverified(reason) => {
                self.add(FindingKind::Unverified, index, key, format!("{wish}, which code may supply: {reason}."));
                (Some(FindingKind::Unverified), format!("may be supplied by code: {reason}"))
            }
            Verdict::Fault => {
                let entity = self.entity(index, need).filter(|_| problem.kind == ProblemKind::MissingComponent);
                let missing = (entity.filter(|entity| self.stage.scene.contains(entity)))
                    .map(|entity| MissingComponent { parent: self.stage.path(entity), class: need.key.clone() });
                let messages = match of_modules {
                    Some((_, faults)) if problem.kind == ProblemKind::Unanswered => faults.clone(),
                    _ => vec![problem.message],
                };
                for message in messages {
                    self.add(FindingKind::Fault, index, key, message).missing = missing.clone();
                }
                (Some(FindingKind::Fault), report.text.clone())
            }
        }
    }

    fn verdict(&self, index: Index, need: &ModelNeed, report: &NeedReport, kind: ProblemKind) -> Verdict {
        let source = report.sources.first().copied().map(index_of);
        let is_part = self.stage.role == Role::Part;
        let (lead, is_requirement) = match (kind, self.entity(index, need)) {
            (ProblemKind::Mismatch, _) if self.may_fit(index, need) => {
                let source = source.map(|source| self.stage.label(source)).unwrap_or_default();
                return Verdict::Answered(format!("answered by {source}"));
            }
            _ if need.relation == Relation::Provider => {
                // A provider above the scene would be asked before an autoload that has two matches.
                let is_open = kind == ProblemKind::Unanswered
                    || (kind == ProblemKind::Ambiguous && source.is_some_and(|it| self.stage.autoloads.contains(&it)));
                (self.leads.for_key(index, &need.key, source), is_part && is_open)
            }
            (ProblemKind::MissingComponent, None) => (self.leads.for_ancestor(index), is_part),
            (ProblemKind::MissingComponent, entity) if entity == self.stage.outside => (None, true),
            (ProblemKind::MissingComponent, Some(entity)) => (self.leads.for_component(entity), false),
            _ => (None, false),
        };
        match lead {
            Some(reason) => Verdict::Unverified(reason),
            None if is_requirement => Verdict::Requirement,
            None => Verdict::Fault,
        }
    }

    /// The node whose children a need looks at.
    fn entity(&self, index: Index, need: &ModelNeed) -> Option<Index> {
        match need.relation {
            Relation::Child | Relation::Descendant => Some(index),
            Relation::Sibling => self.stage.node(index).parent,
            Relation::Provider | Relation::Ancestor => None,
        }
    }

    fn may_fit(&self, index: Index, need: &ModelNeed) -> bool {
        let given = self.resolver.find(Some(id_at(index)), &need.key, need.view).ok().flatten();
        need.relation == Relation::Provider && given.is_some_and(|given| given.value().may_fit(&need.accepts))
    }
}

fn wish(need: &ModelNeed) -> String {
    let relative = match need.relation {
        Relation::Provider => "",
        Relation::Sibling => "a sibling of class ",
        Relation::Child => "a child of class ",
        Relation::Descendant => "a descendant of class ",
        Relation::Ancestor => "an ancestor of class ",
    };
    format!("`{}` needs {relative}`{}`", need.name, need.key)
}
