//! What the `godot` crate asks us to vouch for.

use godot::meta::GodotImmutable;
use godot::prelude::*;

use crate::lifecycle;

struct HeirloomExtension;

/// The entry point that the manifest names.
#[unsafe(no_mangle)]
unsafe extern "C" fn heirloom_init(
    get_proc_address: godot::sys::GDExtensionInterfaceGetProcAddress,
    library: godot::sys::GDExtensionClassLibraryPtr,
    init: *mut godot::sys::GDExtensionInitialization,
) -> godot::sys::GDExtensionBool {
    // SAFETY: the arguments are the engine's.
    unsafe { heirloom_start(super::trimmed_engines::tolerant(get_proc_address), library, init) }
}

// SAFETY: the library holds no other `ExtensionLibrary`, and keeps the engine's rules on threads.
#[gdextension(entry_symbol = heirloom_start)]
unsafe impl ExtensionLibrary for HeirloomExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Servers && !godot::sys::is_editor_binary() {
            silence_docs_warning();
        }
        lifecycle::begin(stage);
    }

    fn on_stage_deinit(stage: InitStage) {
        lifecycle::end(stage);
    }

    fn on_main_loop_frame() {
        lifecycle::end_frame();
    }
}

/// One library serves the editor and exports, so it holds its F1 help in both. The `godot` crate would warn of that in
/// every exported game, and this variable is its only switch.
fn silence_docs_warning() {
    const SWITCH: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let others = std::env::var(SWITCH).unwrap_or_default();
    // SAFETY: the engine is starting on its main thread. No script has run, so its worker threads have nothing to do.
    unsafe { std::env::set_var(SWITCH, format!("RegisterDocsInExport,{others}")) };
}

/// A Variant parameter that may be left out.
#[derive(Clone, Debug)]
pub struct Any(pub Variant);

impl Any {
    pub fn null() -> Self {
        Any(Variant::nil())
    }
}

// SAFETY: the crate uses this only for default arguments, and the only default is `Any::null()`, which shares nothing.
unsafe impl GodotImmutable for Any {}

impl GodotConvert for Any {
    type Via = Variant;

    fn godot_shape() -> godot::meta::shape::GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Any {
    type Pass = godot::meta::conv::ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for Any {
    fn try_from_godot(via: Variant) -> Result<Self, ConvertError> {
        Ok(Any(via))
    }
}
