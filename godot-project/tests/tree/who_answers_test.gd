extends TreeCase
## Autoloads are fixed when a project starts, so their tests are in the `startup` suite.


func stand_in(node_name := "StandIn"):
	return probe(node_name, [provide("score := TreeScore.new()", "fallback")])


func test_the_nearest_ancestor_answers():
	var inner = add(add(stage, new_level("Outer")), new_level("Inner"))
	assert_same(add(add(inner, plain()), new_coin()).score, inner.score)


func test_each_key_has_its_own_nearest_ancestor():
	Heirloom.provide(stage, 3, "lives")
	var level = add(stage, new_level())
	var coin = add(level, probe("Coin", [inject("lives: int")], "TreeCoin"))
	assert_eq([coin.score, coin.lives], [level.score, 3])


func test_two_instances_of_a_level_keep_their_own_values():
	var scene := pack(nest(new_level(), [new_coin()]))
	var left = add(stage, scene.instantiate())
	var right = add(stage, scene.instantiate())
	assert_same(left.get_node("Coin").score, left.score)
	assert_same(right.get_node("Coin").score, right.score)
	assert_ne(left.score, right.score)


func test_a_node_never_answers_itself():
	var outer := give_score(stage)
	var both = add(stage, probe("Both", [inject("outer: TreeScore")], "TreeLevel"))
	assert_same(both.outer, outer)
	assert_same(add(both, new_coin()).score, both.score)


func test_an_ancestor_does_not_answer_just_by_being_of_the_class():
	var child = add(add(stage, named(TreePlayer.new(), "TreePlayer")), plain())
	assert_null(Heirloom.find(child, TreePlayer))


func test_the_root_window_can_provide():
	var score := give_score(tree.root)
	assert_same(add(stage, new_coin()).score, score)
	stage.free()
	Heirloom.withdraw(tree.root, TreeScore)


func test_answers_cross_viewports_and_internal_children():
	var score := give_score(stage)
	var coin = new_coin()
	add(stage, SubViewport.new()).add_child(coin, false, Node.INTERNAL_MODE_BACK)
	assert_same(coin.score, score)


func test_a_fake_beats_a_nearer_provider():
	var fake := TreeScore.new()
	Heirloom.fake(stage, fake)
	assert_same(add(add(stage, new_level()), new_coin()).score, fake)


func test_a_fake_answers_its_own_node():
	var coin = new_coin()
	var fake := TreeBonusScore.new()
	Heirloom.fake(coin, fake)
	assert_same(add(stage, coin).score, fake)


func test_a_fake_beats_a_reservation():
	Heirloom.reserve(stage, "lives")
	var hud = add(stage, probe("Hud", [inject("lives: int")]))
	Heirloom.fake(stage, 9, "lives")
	assert_eq(hud.lives, 9)


func test_the_nearest_fake_wins():
	var near = add(stage, plain())
	Heirloom.fake(near, 2, "lives")
	Heirloom.fake(stage, 1, "lives")
	assert_eq(add(near, probe("Hud", [inject("lives: int")])).lives, 2)


func test_a_fake_reloads_its_subtree_and_nobody_else():
	var level = add(stage, new_level())
	var inside = add(add(level, plain()), new_coin("Inside"))
	add(level, new_coin("Outside"))
	timeline()
	var fake := TreeScore.new()
	Heirloom.fake(inside.get_parent(), fake)
	assert_eq(story(), ["Inside unloaded", "Inside loaded"])
	assert_same(inside.score, fake)


func test_a_new_value_does_not_disturb_a_faked_node():
	Heirloom.fake(stage, TreeScore.new())
	var level = add(stage, plain())
	var coin = add(level, new_coin())
	give_score(level)
	assert_eq(coin.loads, 1)


func test_a_fallback_answers_a_scene_that_runs_alone():
	var alone = add(stage, stand_in())
	assert_same(add(alone, new_coin()).score, alone.score)


func test_a_farther_provider_beats_a_nearer_fallback():
	var score := give_score(stage)
	assert_same(add(add(stage, stand_in()), new_coin()).score, score)


func test_a_provider_that_provides_in_ready_beats_a_nearer_fallback():
	var coin = new_coin()
	var level = probe("Level")
	level.on_ready = func(): give_score(level)
	add(stage, nest(level, [nest(stand_in(), [coin])]))
	assert_same(coin.score, Heirloom.find(level.get_child(0), TreeScore))
	assert_eq(coin.loads, 1)


func test_the_nearest_fallback_wins():
	var near = add(add(stage, stand_in("Far")), stand_in("Near"))
	assert_same(add(near, new_coin()).score, near.score)


func test_a_fallback_gives_way_to_a_provider_and_comes_back():
	var alone = add(stage, stand_in())
	var coin = add(alone, new_coin())
	var score := give_score(stage)
	assert_same(coin.score, score)
	Heirloom.withdraw(stage, TreeScore)
	assert_same(coin.score, alone.score)


func test_a_fallback_beats_a_default():
	var alone = add(stage, stand_in())
	var coin = new_coin()
	Heirloom.depend(add(alone, coin), {TreeScore: TreeScore.new()})
	assert_same(coin.score, alone.score)


func test_a_default_beats_optional():
	var hud = probe("Hud", [inject("lives := 1", "optional")])
	hud.on_ready = func(): Heirloom.depend(hud, {"lives": 2})
	assert_eq(add(stage, hud).lives, 2)


func test_an_optional_variable_without_an_answer_keeps_its_own_value():
	var hud = add(stage, probe("Hud", [inject("lives := 5", "optional")]))
	assert_eq([hud.lives, hud.loads], [5, 1])


func test_an_optional_variable_takes_an_answer_that_comes_later():
	var hud = add(stage, probe("Hud", [inject("lives := 5", "optional")]))
	Heirloom.provide(stage, 3, "lives")
	assert_eq([hud.lives, hud.loads], [3, 2])
