extends "module_case.gd"

const Level = preload("fixtures/level.tscn")
const FROM_ABOVE := '@export_custom(Heirloom.INJECT, "", 0) var value'
const PARENT := {"scope": HeirloomModuleHost.SCOPE_PARENT}


class LateProvider:
	extends Node

	func _ready():
		Heirloom.provide(self, "late", "value")


class ScriptedHost:
	extends HeirloomModuleHost

	func _enter_tree():
		root_module = ModGameModule

	func _exit_tree():
		pass


func test_with_nothing_to_await_nodes_load_before_add_child_returns():
	var level := Level.instantiate()
	stage.add_child(level)
	assert_eq(level.get_node("Coin").score.total, 11)


func test_two_hosts_side_by_side_share_nothing():
	var levels := [Level.instantiate(), Level.instantiate()]
	levels.map(stage.add_child)
	levels[0].get_node("Coin").score.add(5)
	levels[0].get_node("Host").stop()
	assert_eq(levels[1].get_node("Coin").score.total, 11)
	assert_true(Heirloom.is_loaded(levels[1].get_node("Coin")))


func test_a_scene_with_a_host_can_be_made_on_a_thread():
	if needs_threads():
		return
	var thread := Thread.new()
	thread.start(Level.instantiate)
	var level: Node = thread.wait_to_finish()
	stage.add_child(level)
	assert_eq(level.get_node("Coin").score.total, 11)


func test_a_duplicate_of_a_running_host_runs_its_own_modules():
	var host := add_host(ModGameModule)
	var copy: HeirloomModuleHost = host.duplicate(0)
	stage.add_child(copy)
	assert_ne(copy.request(ModScore), host.request(ModScore))


func test_a_script_may_extend_the_host_and_define_its_own_callbacks():
	var host: ScriptedHost = autofree(ScriptedHost.new())
	stage.add_child(host)
	assert_true(host.is_started())
	stage.remove_child(host)
	assert_false(host.is_started())


func test_nodes_wait_for_the_start_and_skip_to_no_farther_provider():
	Heirloom.provide(stage, "farther", "value")
	var gate := Gate.new()
	var reader := add_reader(add_host(serving("Game", "served", {"enable": gate.opened})))
	assert_null(reader.value)
	gate.opened.emit()
	assert_eq(reader.value, "served")
	assert_eq(events.slice(-3), ["enabled Game", "loaded", "started"])


func test_exports_are_reserved_even_before_start_is_called():
	Heirloom.provide(stage, "farther", "value")
	var host := add_host(serving("Game", "served"), {"autostart": false})
	var reader := add_reader(host)
	assert_null(reader.value)
	host.start()
	assert_eq(reader.value, "served")


func test_only_tree_exports_reach_nodes():
	var child := Node.new()
	add_host(ModGameModule).add_child(child)
	assert_not_null(Heirloom.find(child, ModScore))
	assert_null(Heirloom.find(child, "scores"))


func test_by_default_a_host_serves_only_its_descendants():
	add_host(serving("Game", 1))
	var sibling := Node.new()
	stage.add_child(sibling)
	assert_null(Heirloom.find(sibling, "value"))


func test_stop_unloads_nodes_before_it_disables_and_they_load_again_on_start():
	var host := add_host(serving("Game", func(): return RefCounted.new()))
	var reader := add_reader(host)
	var first = reader.value
	take_events()
	host.stop()
	assert_eq(take_events(), ["unloaded", "disable Game", "stopped"])
	host.start()
	assert_true(Heirloom.is_loaded(reader))
	assert_ne(reader.value, first)


func test_a_host_that_leaves_unloads_its_parents_nodes_and_withdraws():
	Heirloom.provide(stage, "farther", "value")
	var level := Node.new()
	stage.add_child(level)
	var host := add_host(serving("Game", "served"), PARENT, level)
	var reader := add_reader(level)
	take_events()
	level.remove_child(host)
	assert_eq(events, ["unloaded", "disable Game", "stopped", "loaded"])
	assert_eq(reader.value, "farther")


func test_freeing_a_level_unloads_its_nodes_before_its_modules_are_disabled():
	Heirloom.provide(stage, "farther", "value")
	var level := Node.new()
	add_reader(level)
	add_host(serving("Game", 1), PARENT, level)
	stage.add_child(level)
	take_events()
	level.free()
	assert_eq(events, ["unloaded", "disable Game", "stopped"])
	assert_all_released()


func test_a_reparented_host_starts_afresh():
	var host := add_host(serving("Game", 1))
	add_reader(host)
	var other := Node.new()
	stage.add_child(other)
	take_events()
	host.reparent(other)
	assert_eq(events.slice(0, 3), ["unloaded", "disable Game", "stopped"])
	assert_eq(events.slice(3), ["register Game", "enable Game", "loaded", "started"])


func test_a_host_sees_what_an_ancestor_provides_in_its_ready():
	var level := LateProvider.new()
	add_host(module("Game", {}, FROM_ABOVE), {}, level)
	stage.add_child(level)
	assert_eq(instance("Game").value, "late")


func test_a_nested_host_waits_for_the_outer_one():
	var gate := Gate.new()
	var outer := add_host(serving("Outer", "outer", {"enable": gate.opened}))
	var inner := add_host(module("Inner", {}, FROM_ABOVE), {}, outer)
	assert_eq(events_like("* Inner"), [])
	gate.opened.emit()
	assert_true(inner.is_started())
	assert_eq(instance("Inner").value, "outer")


func test_a_nested_host_stops_before_the_outer_one_and_restarts_after_it():
	var gate := Gate.new()
	var outer := add_host(serving("Outer", func(): return RefCounted.new()))
	add_host(module("Inner", {"disable": gate.opened}, FROM_ABOVE), {}, outer)
	take_events()
	outer.stop()
	assert_eq(take_events(), ["disable Inner"])
	gate.opened.emit()
	assert_eq(take_events(), ["disabled Inner", "stopped", "disable Outer", "stopped"])
	outer.start()
	assert_same(instance("Inner").value, outer.request("value"))
	outer.stop()
	gate.opened.emit()


func test_a_nested_host_may_wrap_the_key_that_it_takes_from_above():
	var outer := add_host(serving("Outer", "outer"))
	var wrap := {"wrapped": {"use": func(value): return value + "!", "inject": ["value"]}}
	var wrapper := module("Wrapper", {"PROVIDERS": wrap, "EXPORTS": ["wrapped"]})
	var members := {"IMPORTS": [wrapper], "PROVIDERS": {"value": {"use_existing": "wrapped"}}}
	var inner := add_host(serving("Inner", 0, members), {}, outer)
	assert_eq(add_reader(inner).value, "outer!")


func test_a_host_that_serves_its_parent_does_not_wait_for_itself():
	var imports := [serving("Giver", 1), module("Taker", {}, FROM_ABOVE)]
	add_host(module("Game", {"IMPORTS": imports}), PARENT)
	expect_error(["Taker", "`value`", "Giver"])
	assert_eq(events, ["failed"])


func test_a_host_restarts_when_a_value_from_above_is_replaced():
	Heirloom.provide(stage, 1, "value")
	add_host(module("Game", {}, FROM_ABOVE))
	Heirloom.provide(stage, 2, "value")
	assert_eq(instance("Game").value, 2)
	assert_eq(events_like("*able Game"), ["enable Game", "disable Game", "enable Game"])


func test_a_host_that_lacked_a_key_starts_once_it_appears():
	var host := add_host(module("Game", {}, FROM_ABOVE))
	expect_error(["`value`", "nor the tree above the host"])
	Heirloom.provide(stage, 1, "value")
	assert_true(host.is_started())


func test_a_fake_above_the_host_reaches_its_modules():
	Heirloom.fake(stage, "fake", "value")
	add_host(module("Game", {}, FROM_ABOVE))
	assert_eq(instance("Game").value, "fake")


func test_two_hosts_that_serve_one_parent_do_not_replace_each_others_values():
	var hosts := [add_host(serving("A", "a"), PARENT), add_host(serving("B", "b"), PARENT)]
	var reader := add_reader(stage)
	expect_error(["/root/Stage/Reader", "`value`"])
	assert_null(reader.value)
	hosts[1].free()
	assert_eq(reader.value, "a")


func test_a_module_may_take_an_optional_key_from_above_later():
	add_host(module("Game", {}, FROM_ABOVE.replace('""', '"optional"')))
	assert_null(instance("Game").value)
	Heirloom.provide(stage, 1, "value")
	assert_eq(instance("Game").value, 1)


func test_the_inspector_offers_scripts_as_the_root_module():
	var properties := ClassDB.class_get_property_list("HeirloomModuleHost", true)
	var root: Dictionary = properties.filter(func(it): return it.name == "root_module")[0]
	assert_eq([root.hint, root.hint_string], [PROPERTY_HINT_RESOURCE_TYPE, "Script"])
	assert_eq(root.usage, PROPERTY_USAGE_DEFAULT)


func test_a_host_waits_without_an_error_while_a_node_from_above_is_out_of_the_tree():
	var player: Node = autofree(Node.new())
	stage.add_child(player)
	Heirloom.provide(stage, player, "value")
	var host := add_host(module("Game", {}, FROM_ABOVE))
	stage.remove_child(player)
	assert_contains(Heirloom.explain(host), ["Module host: waiting"])
	stage.add_child(player)
	assert_true(host.is_started())


func test_below_a_restriction_a_module_gets_only_a_view():
	var settings := ModSettings.new()
	Heirloom.provide(stage, settings, "value")
	Heirloom.restrict(stage, "value")
	add_host(module("Viewer", {}, FROM_ABOVE.replace('""', '"view"')))
	assert_same(instance("Viewer").value, Heirloom.view(settings))
	assert_false(add_host(module("Writer", {}, FROM_ABOVE)).is_started())
	expect_error(["/root/Stage/Host2", "`value`", "view"])


func test_a_key_that_is_only_in_exports_leads_to_tree_exports():
	var members := {"PROVIDERS": {"value": {"use": 1}}, "EXPORTS": ["value"]}
	assert_null(add_reader(add_host(module("Game", members))).value)
	expect_error(["needs `value`", "a module of /root/Stage/Host", "`TREE_EXPORTS`"])
