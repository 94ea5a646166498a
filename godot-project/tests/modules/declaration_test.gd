extends "module_case.gd"

const Holder = preload("fixtures/holder.gd")


class FakeScore:
	extends ModScore

	func add(_points: int) -> void:
		total = -1


class Menu:
	@export_custom(Heirloom.INJECT, "", 0) var title: String
	var settings: ModSettings


class Listed:
	static var INJECT = [{"token": "title", "property": "heading"}]
	var heading := ""


func test_a_module_builds_injects_and_exports_its_providers():
	var host := add_host(ModGameModule)
	assert_true(host.request(ModScore) is ModScoreService)
	assert_eq(host.request(ModScore).total, 11)


func test_use_existing_is_an_alias():
	var host := add_host(ModGameModule)
	assert_same(host.request("scores"), host.request("ModScore"))


func test_a_plain_script_with_an_inner_module_class_is_a_module():
	assert_eq(add_host(Holder).request("value"), [1])


func test_every_member_is_optional():
	var bare := GDScript.new()
	bare.source_code = "extends HeirloomModule"
	bare.reload()
	assert_true(add_host(bare).is_started())


func test_members_are_inherited():
	var derived := GDScript.new()
	derived.source_code = "extends ModGameModule"
	derived.reload()
	assert_eq(add_host(derived).request(ModScore).total, 11)


func test_a_module_is_created_once_however_often_it_is_imported():
	var base := module("Base")
	var sides := [module("Left", {"IMPORTS": [base]}), module("Right", {"IMPORTS": [base, base]})]
	add_host(module("Game", {"IMPORTS": sides + [base]}))
	assert_eq(events_like("* Base"), ["register Base", "enable Base"])


func test_use_takes_a_value_and_shares_it():
	var list := [1]
	assert_same(add_host(serving("Game", list)).request("value"), list)


func test_use_takes_a_native_class():
	var host := add_host(serving("Game", RandomNumberGenerator))
	assert_true(host.request("value") is RandomNumberGenerator)


func test_a_callable_gets_the_injected_values_in_order():
	var providers := {
		"value": {"use": func(a, b): return a + b, "inject": ["first", "second"]},
		"first": {"use": "a"},
		"second": {"use": "b"},
	}
	assert_eq(add_host(serving("Game", 0, {"PROVIDERS": providers})).request("value"), "ab")


func test_field_names_ignore_letter_case():
	var host := add_host(serving("Game", 0, {"PROVIDERS": {"value": {&"Use": 3}}}))
	assert_eq(host.request("value"), 3)


func test_a_provider_is_built_once_and_only_if_needed():
	var built := []
	var build := func(name):
		built.append(name)
		return name
	var providers := {
		"used": {"use": build.bind("used")},
		"unused": {"use": build.bind("unused")},
		"value": {"use_existing": "used"},
	}
	var base := serving("Base", 0, {"PROVIDERS": providers, "EXPORTS": ["used", "unused"]})
	add_host(module("Game", {"IMPORTS": [base], "EXPORTS": ["used"]}))
	assert_eq(built, ["used"])


func test_a_key_comes_from_the_module_then_its_imports_then_the_tree():
	for key in ["own", "imported", "above"]:
		Heirloom.provide(stage, "tree", key)
	var providers := {"own": {"use": "import"}, "imported": {"use": "import"}}
	var base := module("Base", {"PROVIDERS": providers, "EXPORTS": ["own", "imported"]})
	var gather := {"use": func(a, b, c): return [a, b, c], "inject": ["own", "imported", "above"]}
	var own := {"own": {"use": "module"}, "value": gather}
	var host := add_host(serving("Game", 0, {"IMPORTS": [base], "PROVIDERS": own}))
	assert_eq(host.request("value"), ["module", "import", "tree"])


func test_a_module_may_export_what_it_imports():
	var middle := module("Middle", {"IMPORTS": [ModSettingsModule], "EXPORTS": [ModSettings]})
	add_host(module("Game", {"IMPORTS": [middle]}, "var settings: ModSettings"))
	assert_true(instance("Game").settings is ModSettings)


func test_all_three_kinds_of_variable_are_set_before_register():
	var source := """
var settings: ModSettings
@export_custom(Heirloom.INJECT, "key=title", 0) var marked: String
var listed: float
"""
	var seen := []
	var members := {
		"IMPORTS": [ModSettingsModule],
		"PROVIDERS": {"title": {"use": &"Gems"}, "speed": {"use": 2}},
		"INJECT": [{"token": "speed", "property": "listed"}],
		"register": func(it): seen.assign([it.settings.bonus, it.marked, it.listed]),
	}
	add_host(module("Game", members, source))
	assert_eq(seen, [1, "Gems", 2.0])


func test_an_optional_variable_without_an_answer_keeps_its_value():
	add_host(module("Game", {}, '@export_custom(Heirloom.INJECT, "optional", 0) var lives := 3'))
	assert_eq(instance("Game").lives, 3)


func test_with_replaces_one_provider_and_keeps_the_rest():
	var fake := FakeScore.new()
	var root := HeirloomModule.with(ModGameModule, {ModScore: {"use": fake}})
	assert_same(add_host(root).request("scores"), fake)
	assert_eq(fake.total, -1)


func test_with_reaches_a_module_that_others_import_plainly():
	var settings := ModSettings.new()
	settings.bonus = 2
	var replaced := HeirloomModule.with(ModSettingsModule, {ModSettings: {"use": settings}})
	var host := add_host(module("Test", {"IMPORTS": [ModGameModule, replaced]}))
	assert_eq(host.request(ModScore).total, 22)


func test_with_leaves_the_module_unchanged_for_other_hosts():
	add_host(HeirloomModule.with(ModGameModule, {ModScore: {"use": FakeScore}}))
	assert_true(add_host(ModGameModule).request(ModScore) is ModScoreService)


func test_the_outer_of_two_nested_withs_wins():
	var inner := HeirloomModule.with(serving("Game", 1), {"value": {"use": 2}})
	assert_eq(add_host(HeirloomModule.with(inner, {"value": {"use": 3}})).request("value"), 3)


func test_inject_dependencies_fills_any_object_from_what_the_module_sees():
	Heirloom.provide(stage, "Gems", "title")
	add_host(module("Game", {"IMPORTS": [ModSettingsModule]}))
	var panel := Menu.new()
	var listed := Listed.new()
	assert_true(instance("Game").inject_dependencies(panel))
	assert_true(instance("Game").inject_dependencies(listed))
	assert_eq([panel.settings.bonus, panel.title, listed.heading], [1, "Gems", "Gems"])


func test_inject_dependencies_works_inside_register():
	var listed := Listed.new()
	var members := {
		"PROVIDERS": {"title": {"use": func(): return "Gems"}},
		"register": func(it): it.inject_dependencies(listed),
	}
	assert_true(add_host(module("Game", members)).is_started())
	assert_eq(listed.heading, "Gems")


func test_inject_dependencies_reports_each_key_that_the_module_cannot_see():
	add_host(module("Game", {"IMPORTS": [ModGameModule]}))
	assert_false(instance("Game").inject_dependencies(Menu.new()))
	expect_error(["Game", "`settings`", "`ModSettings`", "Add ModSettingsModule to the IMPORTS"])
	expect_error(["Game", "`title`", "no module provides"])


func test_inject_dependencies_sets_nothing_unless_it_can_set_everything():
	add_host(module("Game", {"IMPORTS": [ModSettingsModule], "PROVIDERS": {"title": {"use": 1}}}))
	var panel := Menu.new()
	assert_false(instance("Game").inject_dependencies(panel))
	expect_error(["`title`", "String", "int"])
	assert_null(panel.settings)


func test_inject_dependencies_cannot_wait_for_a_factory():
	var gate := Gate.new()
	var slow := func():
		await gate.opened
		return "Gems"
	add_host(module("Game", {"PROVIDERS": {"title": {"use": slow}}}))
	assert_false(instance("Game").inject_dependencies(Listed.new()))
	expect_error(["`title`", "awaits", "Give the module a variable"])
	gate.opened.emit()
	assert_true(instance("Game").inject_dependencies(Listed.new()))


func test_inject_dependencies_refuses_what_is_not_a_live_object():
	add_host(module("Game"))
	var freed := Node.new()
	freed.free()
	for target in [null, 3, freed]:
		assert_false(instance("Game").inject_dependencies(target))
		expect_error(["inject_dependencies", "Pass an object"])


func test_a_module_that_no_host_runs_refuses_calls():
	assert_false(ModGameModule.new().inject_dependencies(Listed.new()))
	expect_error(["ModGameModule", "no host runs this module"])
