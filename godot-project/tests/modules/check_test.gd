extends "module_case.gd"


## The one error of a start that the check refuses, before any module is created.
func refused(root, fragments: Array) -> String:
	add_host(root)
	assert_eq(take_events(), ["failed"])
	assert_eq(instances, {})
	return expect_error(["/root/Stage/Host"] + fragments)


func refused_provider(entry, fragments: Array, key = "value"):
	refused(module("Game", {"PROVIDERS": {key: entry}, "EXPORTS": [key]}), ["Game"] + fragments)


func test_every_fault_is_in_one_report():
	var first := module("First")
	first.IMPORTS = [module("Second", {"IMPORTS": [first]})]
	var hidden := module("Hidden", {"PROVIDERS": {"secret": {"use": 1}}})
	var twin := {"PROVIDERS": {"twin": {"use": 1}}, "EXPORTS": ["twin"]}
	var imports := [first, module("Left", twin), module("Right", twin), 7]
	for value in [2, 3]:
		imports.append(HeirloomModule.with(hidden, {"secret": {"use": value}}))
	var providers := {
		"all": {"use": func(_a, _b, _c): return 1, "inject": ["nowhere", "secret", "twin"]},
		"hen": {"use_existing": "egg"},
		"egg": {"use_existing": "hen"},
	}
	var fragments := [
		"7 faults",
		"First.gd -> res://made/Second.gd -> res://made/First.gd",
		"hen -> egg -> hen",
		"`nowhere`, which no module provides",
		"`secret`, which is private",
		"`twin`, which is ambiguous",
		"two `with`s disagree about `secret`",
		"IMPORTS[3] is",
	]
	refused(module("Game", {"IMPORTS": imports, "PROVIDERS": providers}), fragments)


func test_failed_carries_the_report():
	var host := new_host(module("Game", {}, "var score: ModScore"))
	var messages := []
	host.failed.connect(func(message): messages.append(message))
	stage.add_child(host)
	assert_contains(expect_error(["variable `score` needs `ModScore`"]), messages)
	assert_eq(messages.size(), 1)


func test_the_waiting_nodes_are_told_of_the_fault():
	var host := new_host(serving("Game", 1, {"EXPORTS": ["valeu"]}))
	var reader := add_reader(host)
	stage.add_child(host)
	expect_error(["/root/Stage/Host/Reader", "`value`", "Did you mean `value`?"])
	expect_error(["/root/Stage/Host: ", "EXPORTS lists `valeu`"])
	assert_false(Heirloom.is_loaded(reader))


func test_a_host_without_a_root_module_says_so():
	refused(null, ["root_module", "not set"])


func test_a_script_that_is_not_a_module_is_refused():
	refused(ModSettings, ["ModSettings", "not a module"])


func test_a_script_with_two_inner_modules_is_refused():
	var script := GDScript.new()
	script.source_code = "class A extends HeirloomModule: pass\nclass B extends HeirloomModule: pass"
	script.reload()
	refused(script, ["several inner classes"])


func test_a_member_that_is_not_static_is_refused():
	var script := GDScript.new()
	script.source_code = "extends HeirloomModule\nvar IMPORTS = []"
	script.reload()
	refused(script, ["`static var IMPORTS`"])


func test_members_of_the_wrong_type_are_refused():
	var members := {"IMPORTS": ModGameModule, "PROVIDERS": [], "EXPORTS": 1, "TREE_EXPORTS": [2.5]}
	var fragments := ["4 faults", "IMPORTS is", "PROVIDERS is", "EXPORTS is", "TREE_EXPORTS has"]
	var game := module("Game", members)
	refused(game, fragments)


func test_an_entry_must_be_a_dictionary():
	refused_provider(ModSettings, ["the provider of `value`", '{"use":'])


func test_a_misspelt_field_gets_a_suggestion_and_no_second_fault():
	refused_provider({"use": 1, "injects": []}, [".gd: the provider", "Did you mean `inject`?"])


func test_an_entry_needs_exactly_one_of_use_and_use_existing():
	refused_provider({}, ["neither `use` nor `use_existing`"])
	refused_provider({"use": 1, "use_existing": "other"}, ["both `use` and `use_existing`"])


func test_a_plain_value_takes_no_arguments():
	refused_provider({"use": 1, "inject": ["other"]}, ["takes no arguments"])


func test_null_cannot_be_used():
	refused_provider({"use": null}, ["uses null"])


func test_an_abstract_class_cannot_be_used():
	refused_provider({"use": ModScore}, ["ModScore", "is abstract"])


func test_inject_must_match_the_constructor():
	refused_provider({"use": ModScoreService}, ["takes 1 argument", "would get 0"])


func test_a_class_that_does_not_extend_its_key_is_refused():
	refused_provider({"use": ModSettings}, ["`ModSettings`", "not a `ModScore`"], ModScore)


func test_one_key_cannot_have_two_entries():
	var providers := {ModSettings: {"use": ModSettings}, "ModSettings": {"use": ModSettings}}
	refused(module("Game", {"PROVIDERS": providers}), ["two entries for `ModSettings`"])


func test_an_inject_entry_must_name_a_variable():
	var members := {"INJECT": [{"token": "a", "property": "titel"}, {"token": "a"}]}
	refused(
		module("Game", members, "var title"), ["2 faults", "Did you mean `title`?", "INJECT[1]"]
	)


func test_a_capability_without_a_class_name_is_refused():
	var source := "class Unnamed extends HeirloomCapability: pass\nvar thing: Unnamed"
	refused(module("Game", {}, source), ["`thing`", "class_name"])


func test_a_component_marker_has_no_place_in_a_module():
	var source := '@export_custom(Heirloom.SIBLING, "", 0) var timer: Timer'
	refused(module("Game", {}, source), ["`timer`", "not a node"])


func test_a_with_that_replaces_nothing_names_the_module_that_has_the_key():
	var root := HeirloomModule.with(
		module("Game", {"IMPORTS": [ModGameModule]}), {ModSettings: {"use": ModSettings}}
	)
	refused(root, ["HeirloomModule.with(ModSettingsModule, ...)"])


func test_two_modules_cannot_give_the_tree_different_values_for_one_key():
	var game := module("Game", {"IMPORTS": [serving("Left", 1), serving("Right", 2)]})
	refused(game, ["`value` is ambiguous", "Left", "Right"])


func test_a_module_without_a_name_or_a_file_is_still_named():
	var script := GDScript.new()
	script.source_code = "extends HeirloomModule\nvar score: ModScore"
	script.reload()
	refused(script, ["the unnamed root module: variable `score`"])
	refused(module("Game", {"IMPORTS": [script]}), ["unnamed module 1: variable `score`"])
