//! Making a cohort's members ordinary dependents, in the state that they would have been in.

use super::progress::Progress;
use super::status::Event;
use crate::Host;
use crate::resolver::cohorts::{Member, Stage};
use crate::resolver::dependents::{Answer, Answers};
use crate::resolver::lookup::Tables;
use crate::resolver::tree::Slot;

/// `answers` are its cohort's, if it is loaded. It has no watches yet.
pub fn promote<H: Host>(
    tables: &mut Tables<H>,
    progress: &mut Progress<H::Value>,
    slot: Slot,
    member: Member<H>,
    answers: Option<&Answers<H::Value>>,
) {
    let Member { plan, stage, set, own_values, is_busy, is_exit_watched, .. } = member;
    tables.dependents.set_plan(slot, plan.clone());
    own_values.into_iter().for_each(|(name, value)| tables.dependents.save_own_value(slot, &name, value));
    if answers.is_some() || set != 0 {
        let earlier =
            (0..plan.needs.len()).map(|index| if set >> index & 1 == 1 { Answer::Outdated } else { Answer::Own });
        tables.dependents.set_given(slot, plan, answers.cloned().unwrap_or_else(|| earlier.collect()));
    }
    progress.is_exit_watched = is_exit_watched;
    match stage {
        Stage::Entering(_) => progress.apply(Event::Enter),
        Stage::Loaded(..) => {
            [Event::Start, Event::Inject, Event::Load].into_iter().for_each(|event| progress.apply(event));
            (progress.has_loaded, progress.owes_unloading, progress.is_busy) = (true, true, is_busy);
        }
        Stage::Exiting | Stage::Left => {}
    }
}
