extends "module_case.gd"
## The markers and the names of what providers make.


class Shop:
	@export_custom(Heirloom.INJECT, "", 0) var price: int
	@export_custom(Heirloom.INJECT, "optional", 0) var discount = "none"
	var settings: ModSettings


class Till:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var price: int
	@export_custom(Heirloom.INJECT, "", 0) var street: String
	var loads := 0

	func _loaded():
		loads += 1


class Hen:
	@export_custom(Heirloom.INJECT, "", 0) var value


class Left:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var right


class Right:
	extends Node
	@export_custom(Heirloom.INJECT, "key=value", 0) var left


func run(made, providers := {}, members := {}) -> HeirloomModuleHost:
	members = members.merged({"PROVIDERS": providers.merged({"value": {"use": made}})})
	return add_host(module("Game", members.merged({"EXPORTS": ["value"]})))


func test_markers_are_filled_before_the_service_is_handed_out():
	var providers := {
		"shop": {"use": Shop},
		"price": {"use": 3},
		"value": {"use": func(shop): return [shop.price, shop.discount], "inject": ["shop"]},
	}
	assert_eq(run(null, providers).request("value"), [3, "none"])


func test_markers_wait_for_a_factory_that_awaits():
	var slow := func():
		await tree.process_frame
		return 3
	for made in [Shop, func(): return Shop.new()]:
		var host := run(made, {"price": {"use": slow}})
		assert_true(await host.start())
		assert_eq(host.request("value").price, 3)


func test_markers_take_values_from_above_and_follow_them():
	Heirloom.provide(stage, 3, "price")
	var host := run(Shop)
	assert_eq(host.request("value").price, 3)
	Heirloom.provide(stage, 4, "price")
	assert_eq(host.request("value").price, 4)


func test_a_with_can_supply_the_key_of_a_marker():
	var game := serving("Game", Shop)
	assert_eq(add_host(HeirloomModule.with(game, {"price": {"use": 3}})).request("value").price, 3)


func test_the_check_counts_markers():
	run(Shop, {}, {"IMPORTS": [module("Hidden", {"PROVIDERS": {"price": {"use": 3}}})]})
	expect_error(["variable `price` of the service `value`", "private"])
	run(Hen)
	expect_error(["cycle", "value -> value"])
	assert_eq(instances, {})


func test_the_check_counts_the_markers_of_a_factorys_key():
	run(1, {Shop: {"use": func(): return Shop.new()}})
	expect_error(["variable `price` of the service", "no module provides"])
	assert_eq(instances, {})


func test_a_marker_that_only_the_result_shows_can_fail_the_start():
	run(func(): return Shop.new())
	expect_error(["`value`", "variable `price`", "no module provides"])
	run(func(): return Hen.new())
	expect_error(["`value`", "needs this one in turn"])
	run(Shop, {"price": {"use": "three"}})
	expect_error(["`value`", "`price`", "int", "String"])
	assert_eq(events.count("failed"), 3)


func test_a_given_value_and_an_object_that_was_filled_are_left_alone():
	var filled := Shop.new()
	Heirloom.provide(stage, 1, "price")
	stage.add_child(Node.new())
	Heirloom.inject(filled, stage.get_child(0))
	assert_eq(run(func(): return filled, {"price": {"use": 3}}).request("value").price, 1)
	assert_eq(run(Shop.new(), {"price": {"use": 3}}).request("value").price, 0)


func test_a_node_keeps_what_its_module_gave_it_and_takes_the_rest_from_the_tree():
	var till: Till = run(Till, {"price": {"use": 3}}).request("value")
	assert_eq(till.price, 3)
	var street := Node.new()
	stage.add_child(street)
	Heirloom.provide(street, "High", "street")
	Heirloom.provide(street, 9, "price")
	street.add_child(till)
	assert_eq([till.price, till.street, till.loads], [3, "High", 1])


func test_nodes_that_need_each_other_are_completed_by_the_tree():
	var host := run(Left, {"right": {"use": Right}}, {"TREE_EXPORTS": ["value", "right"]})
	var left: Left = host.request("value")
	host.add_child(left)
	host.add_child(host.request("right"))
	assert_same(left.right.left, left)


func test_a_node_without_a_name_is_named_after_its_key():
	var named := func():
		var node := Node.new()
		node.name = "Mine"
		return node
	var providers := {
		Timer: {"use": Timer},
		Left: {"use": Left},
		"net/peer": {"use": func(): return Node.new()},
		"net:peer": {"use": Node},
		"own": {"use": named},
	}
	var game := module("Game", {"PROVIDERS": providers, "EXPORTS": providers.keys()})
	var host := add_host(game)
	for turn in 2:
		var names := providers.keys().map(func(key): return str(host.request(key).name))
		assert_eq(names, ["Timer", "Service", "net_peer", "net_peer2", "Mine"])
		host.stop()
		host.start()


func test_it_has_the_same_path_after_a_restart_in_the_same_frame():
	var members := {"PROVIDERS": {"Net": {"use": Node}}, "EXPORTS": ["Net"]}
	var source := "func enable(): get_host().add_child(get_host().request('Net'))"
	var host := add_host(module("Game", members, source))
	for turn in 3:
		assert_same(host.get_node("Net"), host.request("Net"))
		host.stop()
		host.start()
