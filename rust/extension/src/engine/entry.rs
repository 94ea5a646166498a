//! The library's entry point, which the `godot` crate asks us to vouch for.

use godot::prelude::*;

pub use super::trimmed_engines::{refuse, tolerant};

/// Declares the entry point that the manifest names. It takes the functions to call as each stage begins, at the end of each
/// frame, and as each stage ends.
macro_rules! entry_point {
    ($begin:path, $end_frame:path, $end:path) => {
        #[allow(unsafe_code)]
        mod entry_point {
            use godot::prelude::*;
            use godot::sys;

            use super::*;

            struct HeirloomExtension;

            #[unsafe(no_mangle)]
            unsafe extern "C" fn heirloom_init(
                get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
                library: sys::GDExtensionClassLibraryPtr,
                init: *mut sys::GDExtensionInitialization,
            ) -> sys::GDExtensionBool {
                // SAFETY: the arguments are the engine's.
                unsafe {
                    let Some(tolerant) = $crate::engine::entry::tolerant(get_proc_address) else {
                        $crate::engine::entry::refuse(get_proc_address);
                        return 0;
                    };
                    heirloom_start(Some(tolerant), library, init)
                }
            }

            // SAFETY: the library holds no other `ExtensionLibrary`, and keeps the engine's rules on threads.
            #[gdextension(entry_symbol = heirloom_start)]
            unsafe impl ExtensionLibrary for HeirloomExtension {
                fn on_stage_init(stage: InitStage) {
                    // SAFETY: this is where the engine starts each stage.
                    unsafe { $crate::engine::entry::silence_docs_warning(stage) };
                    $begin(stage);
                }

                fn on_stage_deinit(stage: InitStage) {
                    $end(stage);
                }

                fn on_main_loop_frame() {
                    $end_frame();
                }
            }
        }
    };
}

pub(crate) use entry_point;

/// One library serves the editor and exports, so it holds its F1 help in both. The `godot` crate would warn of that in
/// every exported game, and this variable is its only switch.
///
/// # Safety
/// The engine must be starting `stage`.
pub unsafe fn silence_docs_warning(stage: InitStage) {
    const SWITCH: &str = "GDRUST_SUPPRESSED_WARNINGS";
    if cfg!(feature = "help") && stage == InitStage::Servers && !godot::sys::is_editor_binary() {
        let others = std::env::var(SWITCH).unwrap_or_default();
        // SAFETY: no script has run yet, so the engine's worker threads have nothing to do.
        unsafe { std::env::set_var(SWITCH, format!("RegisterDocsInExport,{others}")) };
    }
}
