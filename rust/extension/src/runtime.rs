//! The game's one resolver, which lives on the main thread.

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::prelude::*;
use heirloom_core::NodeId;
use parking_lot::Mutex;

use crate::settings;
use crate::tree::{GodotHost, attachments};

pub type Resolver = heirloom_core::Resolver<GodotHost>;

thread_local! {
    // Thread-locals are dropped after the engine is gone, so `stop` empties this instead.
    static RESOLVER: ManuallyDrop<Resolver> = ManuallyDrop::new(Resolver::new(GodotHost::new()));
}

static IS_GAME: AtomicBool = AtomicBool::new(false);
/// Nodes that were freed on other threads, until the end of the frame.
static FREED: Mutex<Vec<NodeId>> = Mutex::new(Vec::new());

pub fn start() {
    IS_GAME.store(!Engine::singleton().is_editor_hint(), Ordering::Relaxed);
}

pub fn stop() {
    IS_GAME.store(false, Ordering::Relaxed);
    with(Resolver::clear);
}

/// False in the editor, where nothing is injected.
pub fn is_game() -> bool {
    IS_GAME.load(Ordering::Relaxed)
}

pub fn is_main_thread() -> bool {
    thread_local!(static IS_MAIN: bool = godot::sys::is_main_thread());
    IS_MAIN.with(|is_main| *is_main)
}

/// Only for the main thread.
#[inline]
pub fn with<R>(action: impl FnOnce(&Resolver) -> R) -> R {
    RESOLVER.with(|resolver| action(resolver))
}

/// Runs `task` when the `add_child` or removal under way has ended, and what it changed has taken effect.
pub fn after_tree_operation(task: impl FnOnce() + 'static) {
    with(|resolver| resolver.after_tree_operation(task));
}

pub fn node_freed(node: NodeId) {
    if !is_game() {
        return;
    }
    if !is_main_thread() || with(Resolver::is_busy) {
        return FREED.lock().push(node);
    }
    attachments::forget(node);
    with(|resolver| {
        resolver.host().forget(node);
        resolver.node_freed(node);
    });
}

pub fn end_frame() {
    let freed = std::mem::take(&mut *FREED.lock());
    freed.into_iter().for_each(node_freed);
    with(|resolver| resolver.end_frame(settings::stall_warning_seconds));
}
