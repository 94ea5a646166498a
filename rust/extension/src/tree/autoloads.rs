//! Recognising autoloads.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use heirloom_core::{Autoload, Key};

/// For a child of the root. The project lists its autoloads as settings, in the order in which they start.
pub fn autoload(node: &Gd<Node>) -> Option<Autoload> {
    let (settings, name) = (ProjectSettings::singleton(), node.get_name().to_string());
    let setting = &format!("autoload/{name}");
    settings
        .has_setting(setting)
        .then(|| Autoload { rank: settings.get_order(setting) as usize, name: Key::new(&name) })
}
