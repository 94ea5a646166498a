//! The module graph's rules, one scenario to a test.

use heirloom_core::Key;
use heirloom_core::modules::{Declaration, Fault, Graph, Import, Provider, Schedule, Source, Variable};

/// A declaration under construction, whose recipes are labels.
struct Module(Declaration<&'static str>);

fn module(name: &str) -> Module {
    Module(Declaration::new(name))
}

fn provider(key: &str, inject: &[&str], recipe: &'static str) -> Provider<&'static str> {
    Provider::new(key.into(), inject.iter().copied().map(Key::new).collect(), recipe)
}

impl Module {
    fn imports(mut self, modules: impl IntoIterator<Item = usize>) -> Self {
        self.0.imports.extend(modules.into_iter().map(Import::from));
        self
    }

    fn imports_with(mut self, module: usize, key: &str, recipe: &'static str) -> Self {
        self.0.imports.push(Import { module, overrides: vec![provider(key, &[], recipe)] });
        self
    }

    fn provides(mut self, key: &str, inject: &[&str]) -> Self {
        self.0.providers.push(provider(key, inject, "own"));
        self
    }

    fn exports(mut self, key: &str) -> Self {
        self.0.exports.push(key.into());
        self
    }

    fn tree_exports(mut self, key: &str) -> Self {
        self.0.tree_exports.push(key.into());
        self
    }

    fn needs(mut self, key: &str) -> Self {
        self.0.variables.push(Variable { name: key.to_lowercase(), key: key.into(), optional: false });
        self
    }
}

/// The first module is the root.
fn graph(modules: impl IntoIterator<Item = Module>) -> Graph<&'static str> {
    Graph::new(modules.into_iter().map(|module| module.0).collect(), 0.into())
}

fn messages(graph: &Graph<&'static str>) -> Vec<String> {
    graph.faults(|_| false).iter().map(Fault::to_string).collect()
}

fn only_message(graph: &Graph<&'static str>) -> String {
    let mut messages = messages(graph);
    assert_eq!(messages.len(), 1, "{messages:#?}");
    messages.remove(0)
}

#[test]
fn imports_come_first_in_the_order_listed() {
    let graph = graph([module("Game").imports([2, 1]), module("A").imports([3]), module("B"), module("C")]);
    assert_eq!(graph.order, [2, 3, 1, 0]);
}

#[test]
fn an_own_provider_beats_an_import() {
    let game = module("Game").imports([1]).provides("K", &[]).needs("K");
    let graph = graph([game, module("A").provides("K", &[]).exports("K")]);
    assert_eq!(graph.providers[graph.modules[0].variables[0].provider().unwrap()].module, 0);
}

#[test]
fn one_provider_through_two_imports_is_not_ambiguous() {
    let side = |name| module(name).imports([3]).exports("K");
    let base = module("Base").provides("K", &[]).exports("K");
    let graph = graph([module("Game").imports([1, 2]).needs("K"), side("Left"), side("Right"), base]);
    assert_eq!(messages(&graph), [""; 0]);
    assert_eq!(graph.modules[0].variables, [Source::Provider(0)]);
}

#[test]
fn two_providers_through_two_imports_are_ambiguous() {
    let side = |name| module(name).provides("K", &[]).exports("K");
    let graph = graph([module("Game").imports([1, 2]).needs("K"), side("Left"), side("Right")]);
    assert!(only_message(&graph).starts_with("Game: variable `k` needs `K`, which is ambiguous: Left and Right"));
}

#[test]
fn a_key_that_no_module_shows_is_asked_of_the_tree() {
    let graph = graph([module("Game").needs("K").provides("L", &["K"])]);
    assert_eq!(graph.keys_from_above, [Key::new("K")]);
    assert_eq!(graph.faults(|_| true), []);
    assert_eq!(graph.faults(|_| false).len(), 2);
}

#[test]
fn a_key_from_the_tree_cannot_be_exported() {
    assert_eq!(graph([module("Game").exports("K")]).faults(|_| true).len(), 1);
}

#[test]
fn a_misspelt_key_gets_a_suggestion() {
    let graph = graph([module("Game").provides("difficulty", &[]).needs("dificulty")]);
    assert!(only_message(&graph).ends_with("Did you mean `difficulty`?"));
}

#[test]
fn a_private_key_names_the_export_to_add() {
    let graph = graph([module("Game").imports([1]).needs("K"), module("A").provides("K", &[])]);
    assert!(only_message(&graph).ends_with("is private to A. Add it to the EXPORTS of A."));
}

#[test]
fn a_key_of_an_indirect_import_names_the_import_to_add() {
    let base = module("B").provides("K", &[]).exports("K");
    let graph = graph([module("Game").imports([1]).needs("K"), module("A").imports([2]), base]);
    assert!(only_message(&graph).ends_with("Add B to the IMPORTS of Game."));
}

#[test]
fn a_faulty_export_is_reported_once_however_many_use_it() {
    let graph = graph([module("Game").imports([1]).needs("K").tree_exports("K"), module("A").exports("K")]);
    assert!(only_message(&graph).starts_with("A: EXPORTS lists `K`"));
    assert_eq!(graph.tree_exports, [Key::new("K")]);
}

#[test]
fn an_import_cycle_is_reported_with_its_chain_and_nothing_else() {
    let a = module("A").imports([2]).provides("K", &[]).exports("K");
    let graph = graph([module("Game").imports([1]), a, module("B").imports([1]).needs("K")]);
    assert!(only_message(&graph).contains("A -> B -> A"));
}

#[test]
fn a_provider_cycle_is_reported_with_its_chain() {
    let graph = graph([module("Game").provides("K", &["L"]).provides("L", &["M"]).provides("M", &["K"])]);
    assert!(only_message(&graph).contains("K -> L -> M -> K"));
}

#[test]
fn two_tree_exports_of_one_key_must_be_one_provider() {
    let side = |name| module(name).provides("K", &[]).tree_exports("K");
    let graph = graph([module("Game").imports([1, 2]), side("Left"), side("Right")]);
    assert!(only_message(&graph).contains("Left and Right offer different providers"));
}

#[test]
fn a_with_replaces_the_provider_for_every_importer() {
    let game = module("Game").imports([1]).imports_with(2, "K", "fake");
    let graph = graph([game, module("A").imports([2]).needs("K"), module("B").provides("K", &["Gone"]).exports("K")]);
    assert_eq!(messages(&graph), [""; 0]);
    assert_eq!(graph.providers[graph.modules[1].variables[0].provider().unwrap()].recipe, "fake");
}

#[test]
fn two_withs_may_agree_but_not_disagree() {
    let with_both = |second| {
        let game = module("Game").imports([1]).imports_with(2, "K", "fake");
        graph([game, module("A").imports_with(2, "K", second), module("B").provides("K", &[])])
    };
    assert_eq!(messages(&with_both("fake")), [""; 0]);
    assert!(only_message(&with_both("other")).starts_with("B: two `with`s disagree about `K`"));
}

#[test]
fn a_with_may_supply_a_key_that_the_module_uses() {
    assert_eq!(messages(&graph([module("Game").imports_with(1, "K", "set"), module("A").needs("K")])), [""; 0]);
}

#[test]
fn a_with_on_the_wrong_module_names_the_right_one() {
    let graph =
        graph([module("Game").imports_with(1, "K", "fake"), module("A").imports([2]), module("B").provides("K", &[])]);
    assert!(only_message(&graph).ends_with("B provides it, so import HeirloomModule.with(B, ...)."));
}

#[test]
fn a_chain_of_a_hundred_thousand_modules_needs_no_deep_stack() {
    const LAST: usize = 99_999;
    let links = (0..LAST).map(|id| module("Link").imports([id + 1]).exports("K"));
    let graph = graph(links.chain([module("End").provides("K", &[]).exports("K")]));
    assert_eq!(graph.offered(&"K".into()), Some(0));
    let mut schedule = Schedule::of_modules(&graph);
    for expected in (0..=LAST).rev() {
        assert_eq!(schedule.take_ready(), Some(expected));
        schedule.finish(expected);
    }
}

#[test]
fn a_very_long_cycle_is_shortened_in_its_message() {
    let graph = graph((0..50_000).map(|id| module(&format!("M{id}")).imports([(id + 1) % 50_000])));
    assert!(only_message(&graph).contains("M15 -> (49968 more) -> M49984"));
}
