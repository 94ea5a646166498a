//! Passes a target's emissions on to those who listen through a view, with every argument viewed.
//!
//! A script's signals are the view's own, so that they autocomplete and connect in every way; a [`Link`] joins them to
//! the target's while the view exists. A node has dozens of engine signals, too many to join for each view, so those,
//! like a `Signal` held as a value, go through a *relay*: a small object made on first use, and freed with the target.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use godot::builtin::RustCallable;
use godot::classes::object::ConnectFlags;
use godot::obj::EngineBitfield;
use godot::prelude::*;
use once_cell::sync::Lazy;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::crossing::view_of;
use super::registry::{self, object_by_id};
use crate::engine::{self, SharedVariant};

/// The connections from one target to its view, and to that view's heirs.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Link {
    pub target: InstanceId,
    serial: u64,
}

impl Link {
    pub fn new(target: InstanceId) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        Self { target, serial: SERIAL.fetch_add(1, Ordering::Relaxed) }
    }

    pub fn connect(self, target: &mut Gd<Object>, signals: &[StringName]) {
        for (index, signal) in signals.iter().enumerate() {
            let route = Route::View { link: self, watches_target: index == 0 };
            target.connect(signal, &Callable::from_custom(Forwarder { signal: signal.clone(), route }));
        }
    }

    pub fn disconnect(self, signals: &[StringName]) {
        for signal in signals {
            disconnect(self.target, signal, Route::View { link: self, watches_target: false });
        }
    }
}

enum Route {
    /// Godot drops a freed object's connections, which is how one of them learns of it.
    View {
        link: Link,
        watches_target: bool,
    },
    Relay {
        target: InstanceId,
        is_connected: bool,
    },
}

struct Forwarder {
    signal: StringName,
    route: Route,
}

static RELAYS: Lazy<Mutex<FxHashMap<(InstanceId, StringName), SharedVariant>>> = Lazy::new(Mutex::default);

impl Forwarder {
    fn identity(&self) -> Option<Link> {
        match self.route {
            Route::View { link, .. } => Some(link),
            Route::Relay { .. } => None,
        }
    }
}

impl RustCallable for Forwarder {
    fn invoke(&mut self, arguments: &[&Variant]) -> Variant {
        let emitter = match self.route {
            Route::View { link, .. } => registry::listening_view(link),
            Route::Relay { target, .. } => {
                RELAYS.lock().get(&(target, self.signal.clone())).map(|relay| relay.0.clone()).unwrap_or_default()
            }
        };
        let Ok(mut emitter) = emitter.try_to::<Gd<RefCounted>>() else { return Variant::nil() };
        let (signal, link) = (self.signal.clone(), self.identity());
        if emitter.has_connections(&signal) {
            let arguments: Vec<_> = arguments.iter().map(|argument| view_of(argument)).collect();
            emitter.emit_signal(&signal, &arguments);
        }
        if let Some(link) = link {
            registry::drop_if_deserted(link, &emitter);
        }
        Variant::nil()
    }

    fn callable_name(&self) -> std::borrow::Cow<'static, str> {
        "HeirloomView".into()
    }
}

impl Drop for Forwarder {
    fn drop(&mut self) {
        match self.route {
            Route::View { link, watches_target: true } => registry::target_freed(link),
            Route::Relay { target, is_connected: true } => {
                let relay = RELAYS.lock().remove(&(target, self.signal.clone()));
                drop(relay);
            }
            _ => {}
        }
    }
}

impl PartialEq for Forwarder {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Forwarder {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Forwarder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HeirloomView::{}", self.signal)
    }
}

fn disconnect(target: InstanceId, signal: &StringName, route: Route) {
    let Ok(mut target) = object_by_id(target).try_to::<Gd<Object>>() else { return };
    let forwarder = Callable::from_custom(Forwarder { signal: signal.clone(), route });
    // An object that is being freed has lost its script's signals, and is dropping its connections by itself.
    if target.has_signal(signal) && target.is_connected(signal, &forwarder) {
        target.disconnect(signal, &forwarder);
    }
}

/// A signal that follows this one, and leads back to nothing.
pub fn view_of_signal(signal: &Signal) -> Signal {
    let name = signal.name();
    let target = signal.object_id().and_then(|id| object_by_id(id).try_to::<Gd<Object>>().ok());
    let Some(mut target) = target.filter(|target| target.has_signal(&name)) else { return Signal::invalid() };
    let mut is_new = false;
    let make_relay = || {
        is_new = true;
        let mut relay = RefCounted::new_gd();
        if !relay.has_signal(&name) {
            relay.add_user_signal(&GString::from(&name));
        }
        SharedVariant(relay.to_variant())
    };
    let relay = RELAYS.lock().entry((target.instance_id(), name.clone())).or_insert_with(make_relay).clone();
    if is_new {
        let route = Route::Relay { target: target.instance_id(), is_connected: true };
        target.connect(&name, &Callable::from_custom(Forwarder { signal: name.clone(), route }));
    }
    Signal::from_object_signal(&relay.0.to::<Gd<Object>>(), &name)
}

pub fn clear_relays() {
    let relays = std::mem::take(&mut *RELAYS.lock());
    for (target, signal) in relays.keys() {
        disconnect(*target, signal, Route::Relay { target: *target, is_connected: false });
    }
}

pub fn has_listeners(view: &Object, signals: &[StringName]) -> bool {
    signals.iter().any(|signal| view.has_connections(signal))
}

fn listeners(view: &Object, signal: &StringName) -> Vec<(Callable, ConnectFlags)> {
    let connections = view.get_signal_connection_list(signal);
    let flags = |connection: &VarDictionary| ConnectFlags::from_ord(connection.at("flags").to::<u32>().into());
    connections.iter_shared().map(|connection| (connection.at("callable").to(), flags(&connection))).collect()
}

pub fn move_listeners(view: &Object, id: InstanceId, heir: &mut Gd<Object>, signals: &[StringName]) {
    for signal in signals {
        for (listener, flags) in listeners(view, signal).into_iter().filter(|(listener, _)| listener.is_valid()) {
            // A connection that is counted tells its count only by being undone.
            let count = disconnect_fully(view, id, signal, &listener);
            let flags = if count > 1 { flags | ConnectFlags::REFERENCE_COUNTED } else { flags };
            for _ in 0..count {
                heir.connect_flags(signal, &listener, flags);
            }
        }
    }
}

pub fn drop_listeners(view: &Gd<Object>, signals: &[StringName]) {
    for signal in signals {
        for (listener, _) in listeners(view, signal) {
            disconnect_fully(view, view.instance_id(), signal, &listener);
        }
    }
}

/// Returns how many times it was connected. That may be none: letting go of one listener may free the object of the next.
fn disconnect_fully(view: &Object, id: InstanceId, signal: &StringName, listener: &Callable) -> usize {
    let mut count = 0;
    while view.is_connected(signal, listener) {
        engine::disconnect(engine::node_id(id), signal, listener);
        count += 1;
    }
    count
}
