//! What starts and stops with the engine.

use godot::prelude::*;

use crate::{api, csharp, debugger, modules, output, reflect, runtime, settings, tree, views};

pub fn begin(stage: InitStage) {
    match stage {
        InitStage::Scene => {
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

pub fn end(stage: InitStage) {
    match stage {
        InitStage::MainLoop => {
            modules::shut_down();
            api::shut_down();
            debugger::shut_down();
        }
        InitStage::Scene => {
            runtime::stop();
            tree::shut_down();
            views::shut_down();
            csharp::shut_down();
            reflect::shut_down();
        }
        _ => {}
    }
}
