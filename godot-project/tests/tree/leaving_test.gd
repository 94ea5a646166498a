extends TreeCase


func test_a_child_that_came_in_with_a_leaving_node_has_its_true_path():
	var carrier = probe("Carrier")
	carrier.on_exit = once(func(): add(carrier, plain("Stowaway")))
	add(stage, carrier)
	carrier.reparent(add(add(add(stage, plain("A")), plain("B")), plain("C")))
	var text := Heirloom.explain(carrier.get_node("Stowaway"))
	assert_contains(text, ["/root/Stage/A/B/C/Carrier/Stowaway"])


func test_leaving_unloads_just_after_exit_tree():
	var level = add(stage, nest(new_level(), [nest(new_coin("A"), [new_coin("B")])]))
	timeline()
	stage.remove_child(level)
	assert_eq(timeline(), ["B exited", "B unloaded", "A exited", "A unloaded", "Level exited"])


func test_a_node_that_asks_for_its_path_in_unloaded_has_the_right_one_after_a_move():
	give_score(stage)
	var coin = add(stage, new_coin())
	coin.on_unloaded = func(): assert_true(str(coin.get_path()).ends_with("/Coin"))
	coin.reparent(add(stage, plain()))
	assert_eq(coin.get_path(), ^"/root/Stage/Plain/Coin")


func test_variables_keep_their_values_outside_the_tree():
	var score := give_score(stage)
	var coin = add(stage, new_coin())
	stage.remove_child(coin)
	give_score(stage)
	assert_same(coin.score, score)
	assert_false(Heirloom.is_loaded(coin))
	assert_eq(story(), ["Coin loaded", "Coin unloaded"])


func test_freeing_unloads():
	give_score(stage)
	add(stage, new_coin("Now")).free()
	add(stage, new_coin("Later")).queue_free()
	await frames()
	assert_eq(story(), ["Now loaded", "Now unloaded", "Later loaded", "Later unloaded"])


func test_freeing_a_provider_unloads_its_dependents_with_their_values():
	var level = add(stage, plain())
	var id := give_score(level).get_instance_id()
	var coin = add(level, new_coin())
	coin.on_unloaded = func(): assert_eq(coin.score.get_instance_id(), id)
	level.free()
	assert_eq(story(), ["Coin loaded", "Coin unloaded"])


func test_leaving_cancels_a_wait():
	Heirloom.reserve(stage, TreeScore)
	stage.remove_child(add(stage, new_coin("Removed")))
	add(stage, new_coin("Freed")).free()
	give_score(stage)
	assert_eq(story(), [])


func test_a_failed_node_leaves_without_unloading():
	stage.remove_child(add(stage, new_coin()))
	expect_error(["TreeScore"])
	assert_eq(story(), [])


func test_reparenting_resolves_afresh():
	var coin = add(add(stage, new_level("Left")), new_coin())
	var right = add(stage, new_level("Right"))
	coin.reparent(right)
	assert_same(coin.score, right.score)
	assert_eq(story(), ["Coin loaded", "Coin unloaded", "Coin loaded"])


func test_reparenting_a_branch_resolves_every_node_in_it():
	var branch = add(add(stage, new_level("Left")), plain())
	var coin = add(add(branch, plain()), new_coin())
	var right = add(stage, new_level("Right"))
	branch.reparent(right)
	assert_same(coin.score, right.score)
	assert_same(add(coin.get_parent(), new_coin("New")).score, right.score)


func test_a_moved_node_no_longer_hears_its_old_provider():
	var left = add(stage, plain("Left"))
	give_score(left)
	var coin = add(left, new_coin())
	coin.reparent(add(stage, new_level()))
	give_score(left)
	left.free()
	assert_eq([coin.active, coin.loads], [true, 2])


func test_a_pooled_node_loads_on_every_entry():
	var levels := [add(stage, new_level("Left")), add(stage, new_level("Right"))]
	var coin = new_coin()
	for use in 6:
		var level = levels[use % 2]
		assert_same(add(level, coin).score, level.score)
		level.remove_child(coin)
	assert_eq([coin.loads, coin.active], [6, false])


func test_a_pooled_node_that_requests_ready_loads_after_it():
	give_score(stage)
	var coin = add(stage, new_coin())
	stage.remove_child(coin)
	coin.request_ready()
	timeline()
	add(stage, coin)
	assert_eq(timeline(), ["Coin entered", "Coin ready", "Coin loaded"])


func test_a_node_that_requests_ready_while_in_the_tree_still_lets_children_load():
	var level = add(stage, new_level())
	level.request_ready()
	assert_eq(add(level, new_coin()).loads, 1)


func test_a_moved_optional_variable_forgets_its_old_answer():
	var level = add(stage, plain("Level"))
	Heirloom.provide(level, 3, "lives")
	var hud = add(level, probe("Hud", [inject("lives := 1", "optional")]))
	hud.reparent(stage)
	assert_eq([hud.lives, hud.loads], [1, 2])


func test_a_node_moved_away_from_its_provider_fails_and_forgets_the_value():
	var coin = add(add(stage, new_level()), new_coin())
	coin.reparent(stage)
	expect_error(["/root/Stage/Coin", "TreeScore"])
	assert_null(coin.score)


func test_renaming_and_sorting_disturb_nobody():
	var level = add(stage, nest(new_level(), [new_coin("A"), new_coin("B")]))
	timeline()
	level.name = "Renamed"
	level.move_child(level.get_node("A"), 1)
	level.get_node("B").name = "C"
	assert_eq(story(), [])


func test_a_branch_rearranged_outside_the_tree_resolves_by_its_new_shape():
	var level = add(stage, nest(new_level(), [nest(plain(), [new_coin()])]))
	stage.remove_child(level)
	var inner = add(level, new_level("Inner"))
	level.get_node("Plain").reparent(inner)
	add(stage, level)
	assert_same(inner.get_node("Plain/Coin").score, inner.score)


func test_children_follow_replace_by_to_the_new_provider():
	var old = add(stage, nest(new_level("Old"), [new_coin()]))
	var next = new_level("Next")
	old.replace_by(next)
	assert_same(next.get_node("Coin").score, next.score)
	assert_eq(story(), ["Coin loaded", "Coin unloaded", "Coin loaded"])


func test_a_dependent_can_be_replaced_by_another():
	give_score(stage)
	add(stage, new_coin("Old")).replace_by(new_coin("Next"))
	assert_eq(story(), ["Old loaded", "Old unloaded", "Next loaded"])


func test_changing_the_scene_unloads_the_old_one_and_loads_the_new():
	var scene := pack(nest(new_level(), [new_coin()]))
	for change in 2:
		tree.change_scene_to_packed(scene)
		await tree.scene_changed
		assert_same(tree.current_scene.get_node("Coin").score, tree.current_scene.score)
	assert_eq(story(), ["Coin loaded", "Coin unloaded", "Coin loaded"])


func test_a_node_that_is_provided_below_one_that_has_left_is_absent_once_it_is_removed():
	var cart = add(stage, plain("Cart"))
	var hero := TreePlayer.new()
	cart.tree_exiting.connect(cart.add_child.bind(hero), CONNECT_ONE_SHOT)
	stage.remove_child(autofree(cart))
	Heirloom.provide(stage, hero)
	var turret = add(stage, probe("Turret", [inject("player: TreePlayer")]))
	cart.remove_child(autofree(hero))
	await frames(2)
	assert_eq([turret.loads, turret.active], [1, false])
