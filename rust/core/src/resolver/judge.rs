//! Putting a node's findings together: can it load, and if not, what does it wait for?

use std::rc::Rc;

use super::answer::Answers;
use super::dependent::{Status, Wait, WaitKind, Waits};
use super::lookup::{Asker, Finding, Origin};
use super::mirror::{Place, Slot};
use super::scope::{Content, Source};
use super::state::State;
use crate::{Host, Key, Plan, Relation};

pub enum Verdict<H: Host> {
    Ready(Answers<H>),
    /// An ancestor that could still provide has not had its `_ready`.
    TooEarly,
    MakeDefault(Key),
    /// With the answers that it has.
    Wait(Waiting, Answers<H>),
    Fail,
}

#[derive(Default)]
pub struct Waiting {
    pub waits: Waits,
    pub lacks_answer: bool,
    pub lacks_component: bool,
}

impl<H: Host> State<H> {
    /// Looks up every need of a dependent, leaving its watches. One that is loaded doesn't wait for injected nodes.
    #[inline]
    pub fn judge(&mut self, host: &H, slot: Slot) -> Verdict<H> {
        let Some(dependent) = self.mirror[slot].dependent.as_deref_mut() else { return Verdict::Fail };
        dependent.dirty = false;
        let plan = Rc::clone(&dependent.plan);
        let asker = Asker { slot, patient: dependent.status != Status::Loaded, watch: Some(self.stamps.renew(slot)) };
        if !self.mirror[slot].is_in_tree() {
            self.watch_ancestors(asker);
        }
        let mut waiting = Waiting::default();
        let answers = match self.join_cohort(host, asker, &plan) {
            Some(answers) => answers,
            None => match self.look_for_all(host, asker, &plan, &mut waiting) {
                Ok(answers) => answers,
                Err(verdict) => return verdict,
            },
        };
        if asker.patient && !waiting.lacks_answer {
            self.add_waits_for_nodes(slot, &answers, &mut waiting.waits);
        }
        if !waiting.lacks_answer && waiting.waits.is_empty() {
            return Verdict::Ready(answers);
        }
        for wait in &waiting.waits {
            let awaited = &mut self.mirror[wait.on];
            if wait.kind == WaitKind::Node {
                awaited.roles().load_watchers.add(asker.watch, &self.stamps);
            }
            if let Some(dependent) = &mut awaited.dependent {
                dependent.awaited = true;
            }
        }
        Verdict::Wait(waiting, answers)
    }

    /// The answers that there are, with what is lacking noted in `waiting`; or else the verdict, if that is plain already.
    fn look_for_all(
        &mut self,
        host: &H,
        asker: Asker,
        plan: &Plan<H>,
        waiting: &mut Waiting,
    ) -> Result<Answers<H>, Verdict<H>> {
        let horizon = self.horizon(asker.slot);
        let mut answers = Answers::new();
        let (mut failed, mut unmade) = (!plan.bad_markers.is_empty(), None);
        for (index, need) in plan.needs.iter().enumerate() {
            let (finding, origin) = self.look_for(host, asker, need);
            if horizon.is_some_and(|horizon| !self.is_within(origin, horizon)) {
                return Err(Verdict::TooEarly);
            }
            let wait = |kind| origin.slot().map(|on| Wait { on, kind, need: index as u32 });
            match finding {
                Finding::Answer(answer) => answers.push(answer),
                Finding::Unmade => unmade = Some(need.key.clone()),
                Finding::Soon => waiting.waits.extend(wait(WaitKind::Node)),
                Finding::Absent(_) => waiting.lacks_answer = true,
                Finding::Nothing if need.relation != Relation::Provider => {
                    (waiting.lacks_answer, waiting.lacks_component) = (true, true);
                }
                Finding::Reserved(offer) if matches!(offer.content, Content::Reserved) => {
                    waiting.lacks_answer = true;
                    let is_variable = matches!(offer.source, Source::Variable(_));
                    waiting.waits.extend(wait(if is_variable { WaitKind::Variable } else { WaitKind::Promise }));
                }
                _ => failed = true,
            }
        }

        let has_every_answer = answers.len() == plan.needs.len();
        let is_soon = waiting.waits.iter().any(|wait| wait.kind == WaitKind::Node);
        match unmade {
            // What a provider is about to do may cure the failure.
            _ if failed && !is_soon => return Err(Verdict::Fail),
            Some(key) if !waiting.lacks_answer && !is_soon => return Err(Verdict::MakeDefault(key)),
            _ => waiting.lacks_answer = !has_every_answer || failed,
        }
        Ok(answers)
    }

    #[inline]
    fn add_waits_for_nodes(&self, slot: Slot, answers: &Answers<H>, waits: &mut Waits) {
        let blocked = |slot: Slot| self.mirror[slot].dependent.as_ref()?.blocked.as_deref();
        for (index, answer) in answers.iter().enumerate() {
            for on in answer.nodes().iter().filter_map(|node| self.mirror.find(*node)) {
                let is_dropped = || match (blocked(slot), blocked(on)) {
                    (Some(own), Some(other)) => own.ignores_circle && own.circle == other.circle,
                    _ => false,
                };
                if on != slot && self.is_yet_to_load(on) && !is_dropped() {
                    waits.push(Wait { on, kind: WaitKind::Node, need: index as u32 });
                }
            }
        }
    }

    fn is_yet_to_load(&self, slot: Slot) -> bool {
        match &self.mirror[slot].dependent {
            Some(dependent) => dependent.is_pending() || dependent.status == Status::Waiting,
            None => self.mirror[slot].place == Place::Entering,
        }
    }

    /// The depth of the nearest ancestor that is yet to finish its `_ready`, for a node that `provided()` has let go early.
    #[inline]
    fn horizon(&self, slot: Slot) -> Option<u32> {
        if !self.additions.any_done {
            return None;
        }
        let unready = self.mirror.ancestors(slot).find(|ancestor| self.mirror[*ancestor].place == Place::Entering)?;
        Some(self.mirror[unready].depth)
    }

    fn is_within(&self, origin: Origin, horizon: u32) -> bool {
        match origin {
            Origin::Fake(_) => true,
            Origin::Ancestor(slot) | Origin::Component(slot) => self.mirror[slot].depth > horizon,
            _ => false,
        }
    }

    /// Outside the tree the mirror doesn't know who is below a node, so those who are say so.
    fn watch_ancestors(&mut self, asker: Asker) {
        let mut next = Some(asker.slot);
        while let Some(slot) = next {
            self.mirror[slot].roles().presence_watchers.add(asker.watch, &self.stamps);
            next = self.mirror[slot].parent;
        }
    }
}
