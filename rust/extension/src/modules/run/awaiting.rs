//! Calls user code that may await, and sees each such call to its end.
//!
//! A GDScript call that awaits returns a function state, whose `completed` signal brings the result.
//! The signal that it awaits holds the only other reference to that state, so a count of one means
//! that the signal's object is gone and the call can never return. A module's own calls are followed
//! (`coroutine`), which also tells that of the methods that they await. The rest is left to the timeout.
//!
//! A factory is never ended, since it has no `abort()` in which to undo what it began.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use godot::prelude::*;
use heirloom_core::modules::{ModuleId, ProviderId};

use super::coroutine::Coroutine;
use super::{Phase, Run, RunId, find, live_runs};
use crate::engine::coroutines::SuspendedCall;
use crate::modules::script_errors::{self, Mark};
use crate::{csharp, session};

thread_local! {
    static ANYTHING_AWAITED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    Build(ProviderId),
    Enable(ModuleId),
    Disable(ModuleId),
    Dispose(ProviderId),
}

pub struct Awaited {
    first_state: Gd<RefCounted>,
    /// `None` for a factory, and for a C# task.
    coroutine: Option<Coroutine>,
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
    if let Some(outcome) = csharp::modules::call(&object, method) {
        return outcome;
    }
    let name = StringName::from(method);
    if !object.has_method(&name) {
        return Ok(Variant::nil());
    }
    object.try_call(&name, &[]).map_err(|_| format!("can't be called. Declare it as `func {method}() -> void`."))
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
        let result = outcome.as_ref().ok();
        let call = result.and_then(SuspendedCall::of);
        let Some(mut first_state) =
            call.as_ref().map(SuspendedCall::object).or_else(|| csharp::modules::task_in(result?))
        else {
            return self.conclude(task, outcome);
        };
        let returned = Arc::new(AtomicBool::new(false));
        let id = self.id;
        first_state.connect("completed", &on_completed(id, task, returned.clone(), too_late));
        // A stop that was asked for from inside the call has waited for it to pause.
        let on_pause = move || drop(find(id).filter(|run| run.phase() == Phase::Stopping).inspect(|run| run.drive()));
        let coroutine = call.filter(|_| !matches!(task, Task::Build(_))).map(|call| Coroutine::follow(call, on_pause));
        self.state()
            .awaited
            .insert(task, Awaited { first_state, coroutine, since, errors_since: script_errors::mark(), returned });
        ANYTHING_AWAITED.set(true);
    }

    fn conclude(&self, task: Task, outcome: Outcome) {
        let outcome = outcome.and_then(csharp::modules::unless_thrown);
        match task {
            Task::Dispose(provider) => self.disposed(provider, outcome),
            Task::Build(provider) => self.built(provider, outcome),
            Task::Enable(module) => self.enabled(module, outcome),
            Task::Disable(module) => self.disabled(module, outcome),
        }
    }

    /// False if the call was no longer awaited.
    pub(super) fn give_up_on(&self, task: Task) -> bool {
        let Some(awaited) = self.state().awaited.remove(&task) else { return false };
        let variables = awaited.coroutine.iter().flat_map(Coroutine::end).collect::<Vec<_>>();
        self.state().given_up.extend(variables);
        csharp::modules::cancel(&awaited.first_state).unwrap_or_else(|what| self.report(&format!("cancelling {what}")));
        true
    }

    fn give_up_on_overdue_calls(&self) {
        let overdue = |(&task, awaited): (&Task, &Awaited)| Some((task, awaited.why_overdue(self)?));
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
    /// It may have on another thread, which the run hears of later.
    pub(super) fn has_returned(&self) -> bool {
        self.returned.load(Ordering::Acquire)
    }

    pub(super) fn is_running(&self) -> bool {
        self.coroutine.as_ref().is_some_and(Coroutine::is_running)
    }

    fn why_overdue(&self, Run { timeout, owner, .. }: &Run) -> Option<String> {
        let mut emitters = csharp::modules::awaited_host_waits(&self.first_state);
        emitters.extend(self.coroutine.iter().flat_map(Coroutine::emitters));
        let is_forsaken = match self.coroutine {
            Some(_) => emitters.iter().any(|emitter| !emitter.lookup_validity()),
            None => self.first_state.get_reference_count() == 1 && !csharp::modules::is_task(&self.first_state),
        };
        if self.has_returned() {
            None
        } else if emitters.iter().any(|emitter| owner.ends_waits_through(*emitter)) {
            Some("can never return: it awaits its own host, which waits for it. Drop that `await`.".to_owned())
        } else if is_forsaken {
            Some("can never return: what it awaits has been freed. Keep that object until it has signalled.".to_owned())
        } else {
            (self.since.elapsed().as_secs_f64() > *timeout).then(|| {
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
    crate::engine::shared_callable("heirloom_module_call_completed", move |arguments| {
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
