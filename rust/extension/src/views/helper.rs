//! Compiles GDScript at run time, and calls `helper.gd`.

use godot::classes::GDScript;
use godot::global::Error;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::engine::SharedVariant;

static HELPER: Mutex<Option<SharedVariant>> = Mutex::new(None);

pub fn compile(source: &str) -> Option<Variant> {
    let mut script = GDScript::new_gd();
    script.set_source_code(source);
    (script.reload() == Error::OK).then(|| script.to_variant())
}

pub fn call(function: &str, arguments: &[Variant]) -> Variant {
    let helper = {
        let mut helper = HELPER.lock();
        if helper.is_none() {
            *helper = compile(include_str!("helper.gd")).map(SharedVariant);
        }
        helper.clone()
    };
    helper.map(|helper| helper.0.call(function, arguments)).unwrap_or_default()
}

pub fn clear() {
    HELPER.lock().take();
}
