//! The start of the game, the end of each frame, and the end of the game.

use super::resolver::with;
use super::{attachments, holding, hooks, plans};
use crate::objects::scene_tree;
use crate::{plan, settings};

/// Nothing has entered the tree yet, so no autoload is needed to hook it.
pub fn start() {
    if let Some(mut tree) = scene_tree() {
        with(|resolver| resolver.host().signals.attach(&tree));
        hooks::install(&mut tree);
        holding::install(&tree);
    }
}

pub fn end_frame() {
    hooks::report_freed();
    with(|resolver| {
        resolver.end_frame(settings::stall_warning_seconds);
        resolver.host().signals.end_frame();
    });
}

pub fn stop() {
    with(|resolver| {
        resolver.clear();
        resolver.host().signals.detach();
    });
    holding::clear();
    attachments::clear();
    plans::clear();
    plan::clear_arrays();
}
