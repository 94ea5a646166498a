//! What `await host.start()` and `await host.stop()` wait on.

use godot::prelude::*;

use crate::modules::run;

const ENDED: &str = "ended";

/// The signal belongs to one attempt, so a retry from a `failed` handler never hears the outcome of the last.
#[derive(Default)]
pub struct Wait(Option<Gd<RefCounted>>);

impl Wait {
    pub fn signal(&mut self) -> Variant {
        let emitter = self.0.get_or_insert_with(|| {
            let mut emitter = RefCounted::new_gd();
            emitter.add_user_signal(ENDED);
            emitter
        });
        Signal::from_object_signal(emitter, ENDED).to_variant()
    }

    /// A game that is being torn down is not resumed.
    pub fn end(self, result: &[Variant]) {
        if let Some(mut emitter) = self.0.filter(|_| !run::is_quitting()) {
            emitter.emit_signal(ENDED, result);
        }
    }
}
