extends TreeCase


class Nosy:
	extends HeirloomModule

	func register():
		register_debug_plugin("Nosy", func(): return Heirloom.graph())


class Counting:
	extends HeirloomModule

	func register():
		register_debug_plugin("Count", func(): return {"sheep": 3})


func entry(list: String, path: String) -> Dictionary:
	var found = Heirloom.graph()[list].filter(func(it): return it.path == "/root/Stage/" + path)
	assert_eq(found.size(), 1, path)
	return found[0] if found else {}


func paths(list: Array) -> Array:
	return list.map(func(it): return it.path.trim_prefix("/root/Stage/"))


func add_host(module: Script):
	var host = named(HeirloomModuleHost.new(), "Host")
	host.root_module = module
	add(stage, host)


func test_a_tree_with_no_wiring_has_an_empty_graph():
	add(stage, plain())
	assert_eq(Heirloom.graph(), {"dependents": [], "providers": [], "hosts": []})


func test_a_dependent_lists_who_answers_each_variable():
	add(stage, nest(new_level(), [new_coin()]))
	var coin := entry("dependents", "Level/Coin")
	var need = coin.dependencies[0]
	assert_eq([coin.state, need.state], ["loaded", "answered"])
	assert_eq([need.variable, need.key, need.relation], ["score", "TreeScore", "provider"])
	assert_eq(Array(need.sources), ["/root/Stage/Level"])


func test_a_provider_lists_what_it_provides_and_only_its_own_users():
	add(stage, nest(new_level(), [new_coin(), nest(new_level("Inner"), [new_coin()])]))
	var level := entry("providers", "Level")
	assert_eq([level.provides[0].key, level.provides[0].variable], ["TreeScore", "score"])
	assert_eq(paths(level.users), ["Level/Coin"])


func test_a_waiting_dependent_names_the_provider_that_it_waits_for():
	var holder = add(stage, plain("Holder"))
	Heirloom.reserve(holder, TreeScore)
	add(holder, new_coin())
	var coin := entry("dependents", "Holder/Coin")
	assert_eq([coin.state, coin.dependencies[0].state], ["waiting", "waiting"])
	assert_eq(Array(coin.dependencies[0].sources), ["/root/Stage/Holder"])
	assert_true(entry("providers", "Holder").provides[0].reserved)
	assert_eq(paths(entry("providers", "Holder").users), ["Holder/Coin"])


func test_a_failed_dependent_carries_its_error():
	add(stage, new_coin())
	var logged := expect_error(["TreeScore"])
	var coin := entry("dependents", "Coin")
	assert_eq(coin.state, "failed")
	assert_contains(logged, [coin.problems[0]])


func test_a_node_whose_component_is_missing_has_failed():
	add(stage, probe("Seeker", [marked("CHILD", "timer: Timer")]))
	await frames(2)
	expect_error(["Timer"])
	assert_eq(entry("dependents", "Seeker").state, "failed")


func test_a_component_is_a_source_but_no_provider():
	var seeker = probe("Seeker", [marked("SIBLING", "timer: Timer")])
	add(stage, nest(plain("Entity"), [seeker, named(Timer.new(), "Timer")]))
	var need = entry("dependents", "Entity/Seeker").dependencies[0]
	assert_eq([need.relation, need.sources[0]], ["sibling", "/root/Stage/Entity/Timer"])
	assert_eq(Heirloom.graph().providers, [])


func test_the_lists_are_in_tree_order():
	var level = add(stage, nest(new_level(), [new_coin("B"), new_coin("C")]))
	level.move_child(add(level, new_coin("Z")), 0)
	assert_eq(paths(Heirloom.graph().dependents), ["Level/Z", "Level/B", "Level/C"])


func test_the_graph_is_plain_data():
	add(stage, nest(new_level(), [new_coin()]))
	var graph := Heirloom.graph()
	assert_eq(bytes_to_var(var_to_bytes(graph)), graph)


func test_a_host_lists_its_modules_with_their_start_times_and_debug_plugins():
	add_host(Counting)
	var host := entry("hosts", "Host")
	assert_eq([host.state, host.modules[0].state], ["started", "enabled"])
	assert_true(host.modules[0].start_msec >= 0.0)
	assert_eq(host.modules[0].debug.Count, {"sheep": 3})


func test_a_debug_plugin_that_asks_for_the_graph_is_refused():
	add_host(Nosy)
	assert_eq(Heirloom.graph().hosts.size(), 1)
	expect_error(["graph", "debug plugin"])


func test_a_game_with_no_debugger_does_not_listen():
	assert_false(EngineDebugger.has_capture("heirloom"))


func test_a_value_that_was_given_or_inherited_says_so():
	var level = add(stage, new_level())
	var given = new_coin("Given")
	Heirloom.give(given, TreeScore.new())
	var heir = new_coin("Heir")
	Heirloom.inherit(heir, add(level, plain()))
	nest(stage, [given, heir])
	for path in ["Given", "Heir"]:
		assert_true(entry("providers", path).provides[0].given)
		assert_eq(paths(entry("providers", path).users), [path])
	assert_false(entry("providers", "Level").provides[0].given)


func test_a_dependency_lists_its_options():
	var members := [
		'@export_custom(Heirloom.CHILD, "EARLY, path=Bell", 0) var bell: Timer',
		'@export_custom(Heirloom.CHILD, "live", 0) var all: Array[Timer]',
		marked("CHILD", "one: Timer"),
	]
	add(stage, nest(probe("Clock", members), [named(Timer.new(), "Bell")]))
	var options = entry("dependents", "Clock").dependencies.map(func(it): return Array(it.options))
	assert_eq(options, [["path=Bell", "early"], ["live"], []])
