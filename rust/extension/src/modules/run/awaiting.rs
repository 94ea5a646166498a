//! Calls user code that may await, and sees each such call to its end.
//!
//! A GDScript call that awaits returns a function state, whose `completed` signal brings the result.
//! The signal that it awaits holds the only other reference to that state, so a count of one means
//! that the signal's object is gone and the call can never return. That doesn't show through a
//! second coroutine, which is left to the timeout.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use godot::prelude::*;
use heirloom_core::modules::{ModuleId, ProviderId};

use super::{Run, RunId, find, live_runs};
use crate::modules::script_errors::{self, Mark};
use crate::modules::values::live_id;
use crate::session;

thread_local! {
    static ANYTHING_AWAITED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    Build(ProviderId),
    Enable(ModuleId),
    Disable(ModuleId),
}

pub struct Awaited {
    coroutine: Gd<RefCounted>,
    since: Instant,
    errors_since: Mark,
    /// Set from whichever thread resumed it last.
    returned: Arc<AtomicBool>,
}

/// A call's result, or what went wrong, to complete a sentence that names the call.
pub type Outcome = Result<Variant, String>;

/// Runs user code, and turns a script error in it into the outcome.
pub fn attempt(call: impl FnOnce() -> Outcome) -> Outcome {
    let mark = script_errors::mark();
    let outcome = call();
    script_errors::claim(mark).map_or(outcome, script_error)
}

/// Calls a method that the script need not have.
pub fn call_if_present(mut object: Gd<Object>, method: &str) -> Outcome {
    let name = StringName::from(method);
    if !object.has_method(&name) {
        return Ok(Variant::nil());
    }
    object.try_call(&name, &[]).map_err(|_| format!("can't be called. Declare it as `func {method}() -> void`."))
}

pub fn as_coroutine(result: &Variant) -> Option<Gd<RefCounted>> {
    live_id(result)?;
    result.try_to::<Gd<RefCounted>>().ok().filter(|object| object.is_class("GDScriptFunctionState"))
}

fn script_error(error: String) -> Outcome {
    Err(format!("hit a script error at {error}"))
}

impl Run {
    /// Makes the call, and concludes its task now or when it returns. If the run has given up on it
    /// by then, `too_late` gets the result instead.
    pub(super) fn perform(
        &self,
        task: Task,
        call: impl FnOnce() -> Outcome,
        too_late: impl Fn(&Variant) + Clone + Send + Sync + 'static,
    ) {
        let since = Instant::now();
        let outcome = attempt(call);
        let Some(mut coroutine) = outcome.as_ref().ok().and_then(as_coroutine) else {
            return self.conclude(task, outcome);
        };
        let returned = Arc::new(AtomicBool::new(false));
        coroutine.connect("completed", &on_completed(self.id, task, returned.clone(), too_late));
        self.state().awaited.insert(task, Awaited { coroutine, since, errors_since: script_errors::mark(), returned });
        ANYTHING_AWAITED.set(true);
    }

    fn conclude(&self, task: Task, outcome: Outcome) {
        match task {
            Task::Build(provider) => self.built(provider, outcome),
            Task::Enable(module) => self.enabled(module, outcome),
            Task::Disable(module) => self.disabled(module, outcome),
        }
    }

    /// False if the call was no longer awaited.
    pub(super) fn give_up_on(&self, task: Task) -> bool {
        let state = &mut *self.state();
        state.awaited.remove(&task).map(|awaited| state.given_up.push(awaited)).is_some()
    }

    fn give_up_on_overdue_calls(&self) {
        let overdue = |(&task, awaited): (&Task, &Awaited)| Some((task, awaited.why_overdue(self.timeout)?));
        let overdue: Vec<_> = self.state().awaited.iter().filter_map(overdue).collect();
        if overdue.is_empty() {
            return;
        }
        self.drive_after(|| {
            for (task, reason) in overdue {
                if self.give_up_on(task) {
                    self.conclude(task, Err(reason));
                }
            }
        });
    }
}

impl Awaited {
    fn why_overdue(&self, timeout: f64) -> Option<String> {
        if self.returned.load(Ordering::Acquire) {
            None
        } else if self.coroutine.get_reference_count() == 1 {
            Some("can never return: what it awaits has been freed. Keep that object until it has signalled.".to_owned())
        } else {
            (self.since.elapsed().as_secs_f64() > timeout).then(|| {
                format!("timed out after {timeout} s. See what it awaits, or raise the host's `enable_timeout`.")
            })
        }
    }
}

fn on_completed(
    run: RunId,
    task: Task,
    returned: Arc<AtomicBool>,
    too_late: impl Fn(&Variant) + Clone + Send + Sync + 'static,
) -> Callable {
    Callable::from_sync_fn("heirloom_module_call_completed", move |arguments| {
        let result = arguments.first().map_or_else(Variant::nil, |&result| result.clone());
        returned.store(true, Ordering::Release);
        if !session::is_main_thread() {
            // A signal that is emitted on a thread resumes its awaiters there.
            on_completed(run, task, returned.clone(), too_late.clone()).call_deferred(&[result]);
            return;
        }
        let waiting = find(run).and_then(|run| {
            let awaited = run.state().awaited.remove(&task)?;
            Some((run, awaited))
        });
        let Some((run, awaited)) = waiting else { return too_late(&result) };
        let outcome = script_errors::claim_for_coroutine(awaited.errors_since).map_or(Ok(result), script_error);
        run.drive_after(|| run.conclude(task, outcome));
    })
}

pub fn watch_awaits() {
    if !ANYTHING_AWAITED.replace(false) {
        return;
    }
    for run in live_runs() {
        run.give_up_on_overdue_calls();
        if !run.state().awaited.is_empty() {
            ANYTHING_AWAITED.set(true);
        }
    }
}
