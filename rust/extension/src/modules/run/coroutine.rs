//! Follows a module's call from one `await` to the next, so that it can be ended.
//!
//! The engine ends an object's coroutines when it is freed, but anything may hold a module, its own lambdas included. Taking its
//! script away would crash a thread that is in one of its methods. And each `await` makes a new function state, which only
//! whoever resumes the last one gets to see. So we stand between each state and its signal.
//!
//! That goes for the module's other methods, static functions and lambdas that the call awaits, too. Another object's
//! coroutine is left alone, since it may serve others.

use std::sync::{Arc, Weak};

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::classes::compile;
use crate::engine::SharedVariant;
use crate::engine::coroutines::{SuspendedCall, disconnect_fully, incoming_connections, study_suspended_calls};
use crate::session;

/// The call goes on only while this is kept.
pub struct Coroutine(Arc<Shared>);

/// A signal that is emitted on a thread resumes its awaiters there.
struct Shared {
    receiver: Option<usize>,
    script: Option<usize>,
    progress: Mutex<Progress>,
    on_pause: Box<dyn Fn() + Send + Sync>,
}

#[derive(Default)]
struct Progress {
    waits: Vec<Wait>,
    /// How many of its functions are on the main thread's stack.
    running: usize,
    is_ended: bool,
}

#[derive(Clone)]
struct Wait {
    state: SharedVariant,
    signal: SharedVariant,
    resumer: SharedVariant,
}

impl Coroutine {
    /// `on_pause` is called each time that the call has run on the main thread, and has returned or awaits again.
    pub fn follow(call: SuspendedCall, on_pause: impl Fn() + Send + Sync + 'static) -> Self {
        study_suspended_calls(compile);
        let shared = Arc::new(Shared {
            receiver: call.receiver(),
            script: call.script(),
            progress: Mutex::default(),
            on_pause: Box::new(on_pause),
        });
        shared.follow(call);
        Self(shared)
    }

    /// Whether we are being called from inside it.
    pub fn is_running(&self) -> bool {
        self.0.progress.lock().running > 0
    }

    /// The objects whose signals it waits for.
    pub fn emitters(&self) -> Vec<InstanceId> {
        self.0.progress.lock().waits.iter().filter_map(|wait| wait.signal.0.to::<Signal>().object_id()).collect()
    }

    /// It will never be resumed. Returns its local variables.
    pub fn end(&self) -> Vec<Variant> {
        self.0.progress.lock().is_ended = true;
        self.0.end_waits()
    }
}

impl Shared {
    fn follow(self: &Arc<Self>, call: SuspendedCall) {
        let mut next = Some(call);
        let is_own = |call: &SuspendedCall| {
            call.receiver() == self.receiver || (call.receiver() == Some(0) && call.script() == self.script)
        };
        while let Some(call) = next.take().filter(is_own) {
            let Some((signal, engines_own)) = incoming_connections(&call.object()).pop() else { break };
            let (shared, state) = (Arc::downgrade(self), call.object().instance_id());
            let resumer =
                crate::engine::shared_callable("heirloom_resume", move |arguments| resume(&shared, state, arguments));
            let [state, shared_signal, shared_resumer] =
                [call.object().to_variant(), signal.to_variant(), resumer.to_variant()].map(SharedVariant);
            self.progress.lock().waits.push(Wait { state, signal: shared_signal, resumer: shared_resumer });
            // In this order, so that an emission on another thread finds one of the two.
            signal.connect_flags(&resumer, ConnectFlags::ONE_SHOT);
            disconnect_fully(&signal, &engines_own);
            next = SuspendedCall::of(&signal.to_variant().call("get_object", &[]));
        }
    }

    fn end_waits(&self) -> Vec<Variant> {
        let waits = std::mem::take(&mut self.progress.lock().waits);
        let end = |wait: &Wait| {
            disconnect_fully(&wait.signal.0.to(), &wait.resumer.0.to());
            SuspendedCall::of(&wait.state.0).map(SuspendedCall::end).unwrap_or_default()
        };
        waits.iter().flat_map(end).collect()
    }
}

fn resume(shared: &Weak<Shared>, state: InstanceId, arguments: &[&Variant]) {
    let Some(shared) = shared.upgrade() else { return };
    let wait =
        shared.progress.lock().waits.extract_if(.., |wait| wait.state.0.object_id_unchecked() == Some(state)).next();
    let Some(call) = wait.and_then(|wait| SuspendedCall::of(&wait.state.0)).filter(SuspendedCall::can_resume) else {
        return;
    };
    let result = match arguments {
        [] => Variant::nil(),
        [only] => (*only).clone(),
        _ => arguments.iter().map(|argument| (*argument).clone()).collect::<VarArray>().to_variant(),
    };
    let on_main_thread = usize::from(session::is_main_thread());
    shared.progress.lock().running += on_main_thread;
    let next = call.object().to_variant().call("resume", &[result]);
    shared.progress.lock().running -= on_main_thread;
    if let Some(next) = SuspendedCall::of(&next) {
        shared.follow(next);
    }
    if shared.progress.lock().is_ended {
        drop(shared.end_waits());
    } else if on_main_thread > 0 {
        (shared.on_pause)();
    }
}
