extends TreeCase
## How long values last, and provided nodes that come and go.


func new_player(node_name := "Player"):
	return named(TreePlayer.new(), node_name)


func new_hud(options := ""):
	return probe("Hud", [inject("player: TreePlayer", options)])


func provided_player(parent := stage):
	var player = add(parent, new_player())
	Heirloom.provide(parent, player)
	return player


func test_a_value_is_kept_until_it_is_withdrawn():
	var held = weakref(give_score(stage))
	await frames()
	assert_true(held.get_ref() != null)
	Heirloom.withdraw(stage, TreeScore)
	assert_null(held.get_ref())


func test_a_replaced_value_is_released():
	var id := give_score(stage).get_instance_id()
	add(stage, new_coin())
	give_score(stage)
	await frames()
	assert_false(is_instance_id_valid(id))


func test_a_value_is_released_when_its_provider_is_freed_in_or_out_of_the_tree():
	for place in ["inside", "removed", "never added"]:
		var level = plain()
		var members := ["func _init(): Heirloom.provide(self, TreeScore.new())"]
		var provider = add(level, probe("Provider", members))
		var child = add(provider, new_coin())
		var id: int = Heirloom.find(child, TreeScore).get_instance_id()
		if place != "never added":
			add(stage, level)
		if place == "removed":
			stage.remove_child(level)
		level.free()
		assert_false(is_instance_id_valid(id), place)


func test_fakes_defaults_and_first_values_are_released_with_their_node():
	give_score(stage)
	var coin = probe("Coin", [inject("score := TreeScore.new()", "optional")])
	var held := [coin.score, TreeRules.new(), TreeRules.new()]
	Heirloom.fake(coin, held[1], "fake")
	Heirloom.depend(add(stage, coin), {"default": held[2]})
	held = held.map(weakref)
	coin.free()
	await frames()
	assert_eq(held.map(func(reference): return reference.get_ref()), [null, null, null])


func test_a_released_value_may_call_heirloom_as_it_dies():
	var members := [
		"var node: Node",
		"func _notification(what):",
		"\tif what == NOTIFICATION_PREDELETE: Heirloom.provide(node, 1, 'died')"
	]
	var script := compile(members, "TreeScore")
	var hud = add(stage, probe("Hud", [inject("died := 0", "optional")]))
	for release in [func(node): Heirloom.withdraw(node, "dying"), func(node): node.free()]:
		var provider = add(stage, plain())
		var value = script.new()
		value.node = stage
		Heirloom.provide(provider, value, "dying")
		value = null
		release.call(provider)
		assert_eq(hud.died, 1)
		Heirloom.withdraw(stage, "died")


func test_a_value_outlasts_its_providers_time_outside_the_tree():
	var level = add(stage, plain())
	var score := give_score(level)
	stage.remove_child(level)
	await frames()
	assert_same(add(add(stage, level), new_coin()).score, score)


func test_a_provided_node_is_not_freed_with_its_provider():
	var level = add(stage, plain())
	var player = new_player()
	Heirloom.provide(level, player)
	level.free()
	assert_true(is_instance_valid(player))


func test_dependents_unload_while_a_dying_node_is_still_valid():
	var player = provided_player()
	var hud = add(stage, new_hud())
	hud.on_unloaded = func(): assert_eq(hud.player.name, "Player")
	player.free()
	assert_eq(story(), ["Hud loaded", "Hud unloaded"])
	assert_true(is_same(hud.player, null))


func test_dependents_wait_silently_until_a_provided_node_returns():
	var player = provided_player()
	var hud = add(stage, new_hud())
	stage.remove_child(player)
	await frames(2)
	assert_false(hud.active)
	assert_null(Heirloom.find(hud, TreePlayer))
	add(stage, player)
	assert_eq([hud.player, hud.loads], [player, 2])


func test_dependents_load_after_the_ready_of_a_node_that_returns():
	var player = provided_player()
	add(stage, new_hud())
	stage.remove_child(player)
	player.request_ready()
	add(stage, player)
	assert_eq(timeline().slice(-2), ["Player ready", "Hud loaded"])


func test_dependents_wait_until_a_dead_node_is_replaced():
	var hud = new_hud()
	provided_player().queue_free()
	add(stage, hud)
	await frames()
	assert_false(hud.active)
	var next = provided_player()
	assert_eq([hud.player, hud.loads], [next, 2])


func test_a_dead_node_can_be_replaced_by_one_of_a_subclass():
	provided_player().free()
	var hud = add(stage, new_hud())
	var hero = add(stage, TreeHero.new())
	Heirloom.provide(stage, hero)
	assert_same(hud.player, hero)


func test_optional_dependents_load_again_without_an_absent_node():
	var player = provided_player()
	var hud = add(stage, new_hud("optional"))
	stage.remove_child(player)
	assert_eq([hud.player, hud.loads, hud.active], [null, 2, true])
	add(stage, player)
	assert_eq([hud.player, hud.loads], [player, 3])


func test_no_farther_provider_or_default_steps_in_for_an_absent_node():
	provided_player()
	var level = add(stage, plain())
	var player = provided_player(level)
	var hud = add(level, new_hud())
	var optional = add(level, new_hud("optional"))
	Heirloom.depend(hud, {TreePlayer: new_player("Default")})
	player.free()
	assert_eq([hud.player, hud.active], [null, false])
	assert_eq([optional.player, optional.active], [null, true])


func test_a_node_in_a_provided_variable_can_die_and_be_replaced():
	var level = probe("Level", [provide("player: TreePlayer")])
	level.player = add(level, new_player())
	var hud = add(level, new_hud())
	add(stage, level)
	level.player.free()
	Heirloom.provided(level)
	assert_false(hud.active)
	level.player = add(level, new_player())
	Heirloom.provided(level)
	assert_eq([hud.player, hud.loads], [level.player, 2])


func test_a_provided_node_is_absent_when_its_branch_leaves():
	var branch = add(stage, plain())
	Heirloom.provide(stage, add(branch, new_player()))
	var hud = add(stage, new_hud())
	branch.free()
	assert_false(hud.active)


func test_a_reparented_provided_node_comes_back():
	var player = provided_player()
	var hud = add(stage, new_hud())
	player.reparent(add(stage, plain()))
	assert_eq([hud.player, hud.active], [player, true])


func test_a_node_provided_twice_is_absent_for_both_providers():
	var player = provided_player()
	var other = add(stage, plain())
	Heirloom.provide(other, player, "target")
	var huds := [add(stage, new_hud()), add(other, new_hud("key=target"))]
	player.free()
	assert_eq([huds[0].active, huds[1].active], [false, false])


func test_a_replaced_node_leaves_unnoticed():
	var old = provided_player()
	var hud = add(stage, new_hud())
	provided_player()
	old.free()
	assert_eq([hud.active, hud.loads], [true, 2])


func test_a_node_provided_outside_the_tree_counts_as_present():
	var player = new_player()
	Heirloom.provide(stage, player)
	var hud = add(stage, new_hud())
	assert_same(hud.player, player)
	add(stage, player)
	assert_eq(hud.loads, 1)
	stage.remove_child(player)
	assert_false(hud.active)


func test_any_other_freed_object_is_absent_for_new_dependents():
	var handle := TreeHandle.new()
	Heirloom.provide(stage, handle)
	add(stage, probe("Early", [inject("handle: TreeHandle")]))
	handle.free()
	timeline()
	var required = add(stage, probe("Required", [inject("handle: TreeHandle")]))
	var optional = add(stage, probe("Optional", [inject("handle: TreeHandle", "optional")]))
	assert_eq([required.loads, optional.loads], [0, 1])
	assert_true(is_same(optional.handle, null))
	assert_true(is_same(Heirloom.find(optional, TreeHandle), null))


func test_a_node_freed_without_ever_entering_is_absent_for_new_dependents():
	var player = new_player()
	Heirloom.provide(stage, player)
	player.free()
	assert_eq(add(stage, new_hud()).loads, 0)


func test_a_node_freed_without_ever_entering_is_absent_for_its_users():
	var player = new_player()
	Heirloom.provide(stage, player)
	var huds := [add(stage, new_hud()), add(stage, new_hud("optional"))]
	player.free()
	assert_eq([huds[0].active, huds[1].active, huds[1].loads], [false, true, 2])
	assert_true(is_same(huds[1].player, null))


func test_nothing_loads_again_in_a_subtree_that_is_leaving():
	for leave in [stage.remove_child, func(node): node.free()]:
		for player_index in 2:
			var level = add(stage, plain())
			var player = provided_player(level)
			add(level, new_hud("optional"))
			level.move_child(player, player_index)
			timeline()
			leave.call(level)
			assert_eq(story(), ["Hud unloaded"])


func test_a_withdrawal_in_a_subtree_that_is_leaving_loads_nothing():
	give_score(stage)
	var level = add(stage, plain())
	give_score(level)
	add(level, new_coin())
	add(level, probe("Tidy")).on_exit = func(): Heirloom.withdraw(level, TreeScore)
	add(level, plain("FirstToLeave"))
	timeline()
	stage.remove_child(level)
	assert_eq(story(), ["Coin unloaded"])


func test_a_level_returns_to_the_tree_with_its_provided_child():
	var level = add(stage, plain())
	var hud = add(level, new_hud("optional"))
	var player = provided_player(level)
	stage.remove_child(level)
	timeline()
	add(stage, level)
	assert_eq(story(), ["Hud loaded"])
	assert_same(hud.player, player)
