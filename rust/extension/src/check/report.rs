//! The findings of a project, as text and as data.

use std::collections::BTreeSet;
use std::fmt;

use godot::prelude::*;

use super::analysis::FindingKind;

#[derive(Default)]
pub struct Report {
    pub items: Vec<Item>,
    /// The C# scripts that could not be read.
    pub skipped: BTreeSet<String>,
    pub scenes: usize,
    pub scripts: usize,
}

pub struct Item {
    pub kind: FindingKind,
    pub file: String,
    /// Its path from the scene's root, or the root's name. `None` if the whole file is meant.
    pub node: Option<String>,
    pub key: Option<String>,
    pub message: String,
}

impl fmt::Display for Item {
    /// One line, whatever a key or a path holds.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [Some(&self.file), self.node.as_ref(), Some(&self.message)];
        let line = parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(": ");
        f.write_str(&line.replace(char::is_control, " "))
    }
}

impl Report {
    pub fn fault(&mut self, file: &str, message: &str) {
        let (file, message) = (file.into(), message.into());
        self.items.push(Item { kind: FindingKind::Fault, file, node: None, key: None, message });
    }

    pub fn of_kind(&self, kind: FindingKind) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// The faults come last, where the end of a log shows them, and only they start a line with a path.
    pub fn lines(&self) -> Vec<String> {
        let listed = |kind, indent: &str| self.of_kind(kind).map(|item| format!("{indent}{item}")).collect::<Vec<_>>();
        let sections = [
            ("Requirements, which a scene needs from wherever it is put:", listed(FindingKind::Requirement, "  ")),
            ("Unverified, since only running the game can tell:", listed(FindingKind::Unverified, "  ")),
            (
                "Skipped, since C# is not built. Run `dotnet build`, and check with Godot .NET:",
                self.skipped.iter().map(|path| format!("  {path}")).collect(),
            ),
            ("Faults:", listed(FindingKind::Fault, "")),
        ];
        let [requirements, unverified, skipped, faults] = sections.each_ref().map(|(_, lines)| lines.len());
        let mut lines = Vec::new();
        for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
            lines.extend([heading.to_owned()].into_iter().chain(section).chain([String::new()]));
        }
        let skipped = if skipped > 0 { format!(", {} skipped", counted(skipped, "C# script")) } else { String::new() };
        lines.push(format!(
            "Checked {} and {}: {}, {unverified} unverified, {}{skipped}.",
            counted(self.scenes, "scene"),
            counted(self.scripts, "script"),
            counted(faults, "fault"),
            counted(requirements, "requirement"),
        ));
        lines
    }

    pub fn to_data(&self) -> VarDictionary {
        let or_null = |text: &Option<String>| text.as_deref().map(|text| text.to_variant()).unwrap_or_default();
        let item = |item: &Item| {
            let (file, message) = (item.file.as_str(), item.message.as_str());
            vdict! { "file" => file, "node" => &or_null(&item.node), "key" => &or_null(&item.key), "message" => message }
        };
        let listed = |kind| self.of_kind(kind).map(item).collect::<Array<VarDictionary>>();
        vdict! {
            "faults" => &listed(FindingKind::Fault),
            "requirements" => &listed(FindingKind::Requirement),
            "unverified" => &listed(FindingKind::Unverified),
            "skipped" => &self.skipped.iter().map(GString::from).collect::<PackedStringArray>(),
            "scenes" => self.scenes as i64,
            "scripts" => self.scripts as i64,
        }
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
