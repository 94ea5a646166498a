//! Checking a project's scenes, scripts, modules and views.

use std::time::{Duration, Instant};

use godot::prelude::*;
use rustc_hash::FxHashSet;

use super::analysis::FindingKind;
use super::autoloads::{Autoload, main_scene, read_autoloads};
use super::dot::Dot;
use super::entering::BROKEN;
use super::files::Files;
use super::graphs::ModuleGraphs;
use super::loading::{load, load_scene};
use super::model::Model;
use super::options::Options;
use super::play;
use super::report::{Item, Report};
use super::scenes::Scenes;
use super::scripts::{Attached, is_csharp};
use super::stage::{Role, Stage};
use crate::views::generator::view_faults;

/// Work that takes longer than this shows its progress, this often.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

pub struct ProjectCheck {
    pub report: Report,
    pub graphs: ModuleGraphs,
    pub dot: Option<Dot>,
    scenes: Scenes,
    /// The scripts whose faults have been reported on a node.
    attached: FxHashSet<String>,
    last_progress: Instant,
}

impl ProjectCheck {
    pub fn run(options: &Options) -> Self {
        let mut check = ProjectCheck {
            report: Report::default(),
            graphs: ModuleGraphs::default(),
            dot: options.graph.as_ref().map(|_| Dot::default()),
            scenes: Scenes::default(),
            attached: FxHashSet::default(),
            last_progress: Instant::now(),
        };
        let mut files = Files::find(options);
        files.refused.iter().for_each(|(path, reason)| check.report.fault(path, reason));
        let (autoloads, main) = (read_autoloads(&mut check.scenes), main_scene());
        if options.paths.is_empty() && !main.is_empty() {
            files.scenes.insert(main.clone());
        }
        for (place, autoload) in autoloads.iter().enumerate() {
            let is_listed = (autoload.path != main && files.scenes.remove(&autoload.path))
                || files.scripts.contains(&autoload.path);
            if is_listed || options.paths.is_empty() {
                check.check_scene(&autoload.path, autoload.model.as_ref(), Role::Autoload(place), &autoloads);
            }
        }
        for (done, path) in files.scenes.iter().enumerate() {
            check.show_progress(done, files.scenes.len(), "scenes");
            let model = load_scene(path).and_then(|scene| check.scenes.read(&scene));
            check.check_scene(path, model.as_ref(), Role::of(path, &main, &autoloads), &autoloads);
        }
        check.check_scripts(&files);
        for problem in view_faults() {
            if files.scripts.contains(&problem.path) || !problem.path.ends_with(".gd") {
                check.report.fault(&problem.path, &problem.message);
            }
        }
        check
    }

    fn check_scene(&mut self, path: &str, model: Result<&Model, &String>, role: Role, autoloads: &[Autoload]) {
        self.report.scenes += usize::from(!path.ends_with(".gd") && !is_csharp(path));
        let model = match model {
            Ok(model) => model,
            Err(reason) => return self.report.fault(path, reason),
        };
        for script in model.nodes.iter().filter_map(|node| node.script.as_ref()) {
            if self.attached.insert(script.path().into()) && matches!(script, Attached::Unbuilt(_)) {
                self.report.skipped.insert(script.path().into());
            }
        }
        let stage = Stage::new(model, role, autoloads);
        let root = stage.label(stage.scene.start);
        let analysis = play::analyse(stage, &mut self.graphs);
        if let Some(dot) = &mut self.dot {
            dot.add_scene(path, &root, matches!(role, Role::Autoload(_)), &analysis);
        }
        // A script's own fault is one cause, however many of the scene's nodes have that script.
        let mut told = FxHashSet::default();
        for finding in analysis.findings {
            let is_of_script =
                finding.kind == FindingKind::Fault && finding.key.is_none() && finding.message.contains("res://");
            if !is_of_script || told.insert(finding.message.clone()) {
                let node = Some(if finding.node == "." { root.clone() } else { finding.node });
                let (file, key) = (path.into(), finding.key.map(|key| key.to_string()));
                self.report.items.push(Item { kind: finding.kind, file, node, key, message: finding.message });
            }
        }
    }

    /// What no scene has shown: a script may be attached by code, or to no node at all.
    fn check_scripts(&mut self, files: &Files) {
        let (mut modules, mut unbuilt) = (Vec::new(), Vec::new());
        self.report.scripts = files.scripts.len();
        for (done, path) in files.scripts.iter().enumerate() {
            self.show_progress(done, files.scripts.len(), "scripts");
            if self.attached.contains(path) {
                continue;
            }
            match load(path).map(|script| self.scenes.scripts.read(&script)) {
                Ok(Attached::Read(facts)) if facts.base().name() == "HeirloomModule" => modules.push(facts),
                Ok(Attached::Read(facts)) => {
                    let prefix = format!("in {path}, ");
                    facts.bad_markers().for_each(|it| self.report.fault(path, it.strip_prefix(&prefix).unwrap_or(it)));
                }
                Ok(Attached::Broken(_)) => self.report.fault(path, BROKEN),
                Ok(Attached::Unbuilt(_)) => unbuilt.push(path.clone()),
                Err(reason) => self.report.fault(path, &reason),
            }
        }
        // In a project that is built, these hold interfaces and plain classes, which Godot has no use for.
        if !self.scenes.scripts.has_read_csharp() {
            self.report.skipped.extend(unbuilt);
        }
        self.report.scripts -= files.scripts.iter().filter(|path| self.report.skipped.contains(*path)).count();

        // A module that no other names is some host's root, though perhaps only code says so.
        let named: FxHashSet<&str> = (modules.iter())
            .flat_map(|module| module.text.words().filter(|word| *word != module.class.key().name()))
            .collect();
        let mut told: FxHashSet<String> = self.graphs.all().flat_map(|(_, graph)| graph.faults.clone()).collect();
        for module in modules.iter().filter(|module| !module.script.is_abstract()) {
            let name = module.script.get_global_name().to_string();
            if name.is_empty() || named.contains(name.as_str()) {
                continue;
            }
            let graph = self.graphs.of(&module.script.clone().upcast());
            for fault in graph.iter().flat_map(|graph| &graph.faults).filter(|fault| told.insert((*fault).clone())) {
                self.report.fault(&module.path, fault);
            }
        }
    }

    fn show_progress(&mut self, done: usize, total: usize, things: &str) {
        if self.last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.last_progress = Instant::now();
            godot_print!("Checking: {done} of {total} {things}...");
        }
    }
}
