//! The class that every view extends, and what it holds. Its members are in `members`.

use std::sync::Arc;

use godot::prelude::*;

use super::class::ViewClass;
use crate::engine::name;

/// Turns a value into what may be shown of it. A signal or a Callable that came out of a view needs it for its arguments.
pub type Show = fn(&Variant) -> Variant;

/// A read-only view of an object, made by [method Heirloom.view].
///
/// Its properties are those of the original, read live. Its methods are the original's const methods: those listed in
/// `static func _const_methods()`, and the engine's own. Its signals follow the original's. A write, or a call of any
/// other method, is an error and changes nothing. Every object that comes out of a view is a view, and every container
/// a copy.
///
/// Generated classes such as `GameStateView` extend this one, so that the editor knows their members.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct HeirloomView {
    pub(super) target: Variant,
    pub(super) class: Option<Arc<ViewClass>>,
    base: Base<RefCounted>,
}

#[godot_api]
impl HeirloomView {
    pub(super) fn attach(view: &mut Gd<Self>, target: &Variant, class: Arc<ViewClass>) {
        view.set(name!(c"_heirloom_target"), target);
        let mut view = view.bind_mut();
        (view.target, view.class) = (target.clone(), Some(class));
    }

    pub fn original(&self) -> Variant {
        self.target.clone()
    }

    pub(super) fn class_label(&self) -> String {
        self.class.as_ref().map_or_else(|| "nothing".to_owned(), |class| class.name.clone())
    }
}
