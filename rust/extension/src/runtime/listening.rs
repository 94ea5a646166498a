//! Connections that last until a node unloads.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use heirloom_core::{IdMap, NodeId};
use smallvec::SmallVec;

use crate::engine;
use crate::objects::node_id;

struct Connection {
    emitter: NodeId,
    signal: StringName,
    callable: Callable,
}

impl PartialEq for Connection {
    /// To the engine, two `bind`s of one method are equal.
    fn eq(&self, other: &Self) -> bool {
        let bound = |it: &Self| it.callable.to_variant().call("get_bound_arguments", &[]);
        (self.emitter, &self.signal, &self.callable) == (other.emitter, &other.signal, &other.callable)
            && bound(self) == bound(other)
    }
}

#[derive(Default)]
struct Connections {
    by_node: IdMap<SmallVec<[Connection; 1]>>,
    /// Dropping a Callable can run a destructor, which the engine can't bear as it removes a node. These wait for the frame's end.
    ended: Vec<Callable>,
}

thread_local! {
    static CONNECTIONS: ManuallyDrop<RefCell<Connections>> = ManuallyDrop::default();
}

/// Spares most games a lookup for every node.
static IS_USED: AtomicBool = AtomicBool::new(false);

fn with<R>(action: impl FnOnce(&mut Connections) -> R) -> R {
    CONNECTIONS.with(|all| action(&mut all.borrow_mut()))
}

pub fn listen(node: NodeId, signal: &Signal, callable: Callable) -> Result<(), String> {
    let emitter = signal.object_id().map_or(NodeId(0), node_id);
    let connection = Connection { emitter, signal: signal.name(), callable };
    let Connection { signal, callable, .. } = &connection;
    if !engine::has_signal(emitter, signal) {
        return Err(match engine::exists(emitter) {
            true => format!("that object has no signal `{signal}`. Check the spelling."),
            false => "the signal's object is null or freed. Listen in `_loaded`, when the variables are set.".into(),
        });
    }
    let is_known = with(|all| all.by_node.get(&node).is_some_and(|own| own.contains(&connection)));
    if !engine::is_connected(emitter, signal, callable) {
        engine::connect(emitter, signal, callable, ConnectFlags::default());
    } else if !is_known {
        return Err(format!(
            "`{signal}` is connected to that method already. Remove the other `connect` or `listen`. To have it called with \
             two `bind`s, use lambdas."
        ));
    }
    if !is_known {
        IS_USED.store(true, Ordering::Relaxed);
        // One that is in the tree leaves it before it is freed.
        if !engine::is_inside_tree(node) {
            engine::watch_free(node);
        }
        with(|all| all.by_node.entry(node).or_default().push(connection));
    }
    Ok(())
}

#[inline]
pub fn is_listening(node: NodeId) -> bool {
    IS_USED.load(Ordering::Relaxed) && with(|all| all.by_node.contains_key(&node))
}

/// Disconnects all that the node listens to. This runs no user code.
#[inline]
pub fn stop(node: NodeId) {
    let own = IS_USED.load(Ordering::Relaxed).then(|| with(|all| all.by_node.remove(&node))).flatten();
    for Connection { emitter, signal, callable } in own.into_iter().flatten() {
        if engine::has_signal(emitter, &signal) && engine::is_connected(emitter, &signal, &callable) {
            engine::disconnect(emitter, &signal, &callable);
        }
        with(|all| all.ended.push(callable));
    }
}

pub fn end_frame() {
    drop(with(|all| std::mem::take(&mut all.ended)));
}

pub fn clear() {
    drop(with(std::mem::take));
}
