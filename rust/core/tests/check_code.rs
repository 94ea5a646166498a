//! What the check reads from a script's text. The engine's tests cover how GDScript's calls are judged.

use heirloom_core::check::{Act, Code, Initial, Subject, Target};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

fn calls(code: Code) -> Vec<(Act, Target, Subject)> {
    code.calls.into_iter().map(|call| (call.act, call.target, call.subject)).collect()
}

fn csharp(source: &str) -> Vec<(Act, Target, Subject)> {
    calls(Code::of_csharp(source))
}

fn score() -> Subject {
    Subject::CSharpType("IScore".into())
}

#[test]
fn a_bare_depend_supplies_nothing() {
    assert_eq!(csharp("public override void _Ready() => this.Depend();"), []);
}

#[test]
fn a_csharp_default_concerns_its_type() {
    let source = "void Go() {\r\n  this.Depend(new() { [typeof(Game.IScore)] = () => new Score() });\r\n}";
    assert_eq!(csharp(source), [(Act::Default, Target::Own, score())]);
}

#[test]
fn a_csharp_call_concerns_its_type_argument_unless_it_may_name_a_key() {
    assert_eq!(csharp("this.FakeDependency<IScore>(fake);"), [(Act::Fake, Target::Own, score())]);
    assert_eq!(csharp("GetParent().Provide(value, \"lives\");"), [(Act::Provide, Target::Parent, Subject::Anything)]);
}

#[test]
fn a_csharp_call_is_read_after_a_condition_or_a_new_line() {
    let own = [(Act::Provide, Target::Own, score())];
    assert_eq!(csharp("if (isReady) this.Provide<IScore>(score);"), own);
    assert_eq!(csharp("void Go() {\n  Start();\n  this\n    .Provide<IScore>(score);\n}"), own);
}

#[test]
fn csharp_comments_and_strings_hold_no_calls() {
    let source = r#"// it's this.Provide(a);
        /* AddChild(b); */ Print("this.Provide(c) // \"", @"C:\", '"'); AddChild(d);"#;
    assert_eq!(csharp(source), [(Act::AddChild, Target::Own, Subject::Anything)]);
}

#[test]
fn a_child_may_be_added_by_a_deferred_name() {
    let to_parent = [(Act::AddChild, Target::Parent, Subject::Anything)];
    assert_eq!(csharp("GetParent().CallDeferred(MethodName.AddChild, it);"), to_parent);
    assert_eq!(calls(Code::of_gdscript("func f():\n\tget_parent().call_deferred(&'add_child', it)")), to_parent);
}

#[test]
fn a_call_in_a_lambda_keeps_its_own_receiver() {
    let source =
        "func f():\n\tready.connect(func():\n\t\tget_parent().move_child(self, 0)\n\t\tself.add_child(it)\n\t)";
    assert_eq!(calls(Code::of_gdscript(source)), [(Act::AddChild, Target::Own, Subject::Anything)]);
}

#[test]
fn a_members_elements_come_from_its_annotation_or_its_cast() {
    let code =
        Code::of_gdscript("@export var a: Dictionary[int, A.B] = make():\n\tset(it): pass\nvar b := [] as Array[C]");
    assert_eq!(code.members["a"].elements, ["int", "A.B"]);
    assert_eq!(code.members["a"].initial, Initial::Other);
    assert_eq!(code.members["b"].elements, ["C"]);
}

#[test]
fn any_text_can_be_read_and_only_a_call_that_it_names_is_found() {
    let pieces: Vec<&str> = "Heirloom.provide Heirloom.depend .Depend typeof add_child var func for as self é new \
                             ( ) [ ] { } < > , : = . $ % / * @ \" ' \\ # \n \t"
        .split(' ')
        .collect();
    let mut random = SmallRng::seed_from_u64(7);
    for _ in 0..20_000 {
        let length = random.random_range(0..14);
        let text: String = (0..length).filter_map(|_| pieces.choose(&mut random).copied()).collect();
        for call in [Code::of_gdscript(&text), Code::of_csharp(&text)].iter().flat_map(|code| &code.calls) {
            assert!(text.contains(&call.name), "{text:?}");
        }
    }
}
