//! What starts and stops with the engine.

use godot::classes;
use godot::prelude::*;

use crate::{api, csharp, debugger, modules, output, reflect, runtime, settings, tree, views};

pub fn begin(stage: InitStage) {
    match stage {
        InitStage::Scene => {
            name_engine_classes();
            settings::register();
            output::trace_at(settings::log_level());
            reflect::note_native_classes();
            runtime::start();
        }
        // Nothing has entered the tree yet, so no autoload is needed to hook it.
        InitStage::MainLoop if runtime::is_game() => {
            tree::hook::install();
            debugger::install();
        }
        _ => {}
    }
}

pub fn end_frame() {
    if runtime::is_game() {
        runtime::end_frame();
        modules::on_frame();
        debugger::on_frame();
    }
}

/// The tree is gone by the first of these stages. What we hold of scripts must go then, while their languages still run.
/// Their last destructors may call us once more, hence the second.
pub fn end(stage: InitStage) {
    if stage == InitStage::MainLoop {
        modules::shut_down();
        api::shut_down();
        debugger::shut_down();
    }
    if matches!(stage, InitStage::MainLoop | InitStage::Scene) {
        runtime::stop();
        tree::shut_down();
        views::shut_down();
        csharp::shut_down();
        reflect::shut_down();
    }
}

/// The `godot` crate panics on the first use of an engine class by its Rust type if it has met the class by name before,
/// as it does in a user's `Array[PackedScene]`. So each class that this crate uses, and that a user's array could hold, is
/// used once here.
fn name_engine_classes() {
    classes::FileAccess::class_id();
    classes::GDScript::class_id();
    classes::Json::class_id();
    classes::Logger::class_id();
    classes::MainLoop::class_id();
    classes::PackedScene::class_id();
    classes::SceneState::class_id();
    classes::SceneTree::class_id();
    classes::Script::class_id();
    classes::ScriptBacktrace::class_id();
    classes::Window::class_id();
    Node::class_id();
    Object::class_id();
    RefCounted::class_id();
    Resource::class_id();
}
