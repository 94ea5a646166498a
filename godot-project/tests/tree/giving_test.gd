extends TreeCase
## `give`, `inherit`, and what serves a node itself.


func teammate(node_name := "Mate"):
	return probe(node_name, [inject("team: String")])


func test_a_gift_answers_the_node_and_those_below_wherever_it_is_put():
	Heirloom.provide(stage, "blue", "team")
	var child = teammate("Child")
	var node = nest(teammate(), [child])
	Heirloom.give(node, "red", "team")
	add(stage, node)
	node.reparent(add(stage, plain()))
	assert_eq([node.team, child.team, add(stage, teammate("Other")).team], ["red", "red", "blue"])
	assert_contains(Heirloom.explain(node), ["was given", "is given `team`"])


func test_a_gift_stands_just_above_its_node():
	var child = teammate("Child")
	var node = add(stage, plain())
	Heirloom.provide(node, "own", "team")
	Heirloom.give(node, "given", "team")
	assert_eq([Heirloom.find(node, "team"), add(node, child).team], ["given", "own"])
	Heirloom.fake(stage, "fake", "team")
	assert_eq(Heirloom.find(node, "team"), "fake")


func test_giving_again_and_withdrawing_rebind():
	Heirloom.provide(stage, "blue", "team")
	var nodes := [add(stage, teammate())]
	for copy in 3:
		nodes.append(add(stage, nodes[0].get_script().new()))
	Heirloom.give(nodes[3], "red", "team")
	Heirloom.give(nodes[3], "green", "team")
	assert_eq(nodes.map(func(node): return node.team), ["blue", "blue", "blue", "green"])
	Heirloom.withdraw(nodes[3], "team")
	assert_eq([nodes[3].team, nodes[3].loads, nodes[2].loads], ["blue", 4, 1])


func test_an_object_is_given_by_its_class_and_let_go_with_the_node():
	var coin = new_coin()
	var score := TreeBonusScore.new()
	var left: WeakRef = weakref(score)
	Heirloom.give(coin, score)
	assert_same(add(stage, coin).score, score)
	score = null
	coin.free()
	assert_null(left.get_ref())


func test_a_bullet_keeps_its_shooter_s_team_after_the_shooter_is_freed():
	Heirloom.provide(stage, "nobody", "team")
	var base = add(stage, new_level())
	Heirloom.provide(base, "red", "team")
	var score = base.score
	var bullet = teammate("Bullet")
	Heirloom.inherit(bullet, add(base, plain("Shooter")))
	add(stage, bullet)
	base.free()
	assert_eq([bullet.team, bullet.loads, add(bullet, new_coin()).score], ["red", 1, score])


func test_inheriting_again_replaces_all_of_it_but_not_a_gift():
	var first = add(stage, plain("First"))
	var second = add(stage, plain("Second"))
	Heirloom.give(first, "red", "team")
	Heirloom.give(first, 3, "damage")
	Heirloom.give(second, "blue", "team")
	Heirloom.give(second, 1, "speed")
	var bullet = teammate("Bullet")
	Heirloom.give(bullet, 9, "speed")
	Heirloom.inherit(bullet, first)
	add(stage, bullet)
	Heirloom.inherit(bullet, second)
	assert_eq([bullet.team, Heirloom.find(bullet, "damage")], ["blue", null])
	assert_eq(Heirloom.find(bullet, "speed"), 9)


func test_a_bullet_shot_in_ready_waits_for_its_shooter_s_team():
	Heirloom.provide(stage, "nobody", "team")
	var world = add(stage, plain("World"))
	var bullet = teammate("Bullet")
	var gun = teammate("Gun")
	var ship = nest(probe("Ship", [provide("team := 'unset'")]), [gun])
	gun.on_ready = func():
		Heirloom.inherit(bullet, gun)
		world.add_child(bullet)
	ship.on_ready = func(): ship.team = "red"
	add(stage, ship)
	assert_eq([bullet.team, bullet.loads], ["red", 1])


func test_an_assignment_in_the_same_frame_is_inherited():
	var gun = teammate("Gun")
	var ship = add(stage, nest(probe("Ship", [provide("team := 'red'")]), [gun]))
	var bullet = teammate("Bullet")
	ship.team = "blue"
	Heirloom.inherit(bullet, gun)
	assert_eq(add(stage, bullet).team, "blue")


func test_so_is_the_first_value_of_an_optional_variable():
	var gun = plain("Gun")
	var ship = add(stage, nest(probe("Ship", [provide("team", "optional")]), [gun]))
	var bullet = plain("Bullet")
	ship.team = "blue"
	Heirloom.inherit(bullet, gun)
	assert_eq(Heirloom.find(add(stage, bullet), "team"), "blue")


func test_withdrawing_a_gift_uncovers_what_was_inherited():
	Heirloom.provide(stage, "nobody", "team")
	var gun = add(stage, plain("Gun"))
	Heirloom.give(gun, "red", "team")
	var bullet = add(stage, teammate("Bullet"))
	Heirloom.inherit(bullet, gun)
	Heirloom.give(bullet, "charmed", "team")
	Heirloom.withdraw(bullet, "team")
	assert_eq(bullet.team, "red")
	Heirloom.withdraw(bullet, "team")
	assert_eq(bullet.team, "nobody")


func test_what_was_only_a_view_is_inherited_as_one():
	var score := give_score(stage)
	var hud = add(stage, plain("Hud"))
	Heirloom.restrict(hud, TreeScore)
	var heir = add(stage, plain("Heir"))
	Heirloom.inherit(heir, add(hud, plain()))
	assert_same(Heirloom.find(heir, TreeScore), Heirloom.view(score))


func test_bad_arguments_change_nothing():
	var node = add(stage, plain())
	Heirloom.give(node, null, "team")
	expect_error(["`give`", "null"])
	Heirloom.give(node, "red")
	expect_error(["`give`", "Pass a key"])
	Heirloom.give(node, TreeScore)
	expect_error(["`give`", "`TreeScore.new()`"])
	Heirloom.inherit(node, "shooter")
	expect_error(["`inherit`", "to inherit from", "`String`"])
	assert_eq(Heirloom.graph().providers, [])


func alone(value := " = TreeScore.new()"):
	var members := [provide("stand_in: TreeScore" + value, "fallback"), inject("score: TreeScore")]
	return nest(probe("Root", members), [new_coin()])


func test_a_fallback_variable_serves_its_own_node():
	var root = add(stage, alone())
	assert_eq([root.score, root.get_node("Coin").score], [root.stand_in, root.stand_in])
	assert_eq(story(), ["Root loaded", "Coin loaded"])
	root.stand_in = TreeScore.new()
	await frames(2)
	assert_same(root.score, root.stand_in)


func test_it_gives_way_to_a_real_provider_and_comes_back():
	var score := give_score(stage)
	var root = add(stage, alone())
	assert_same(root.score, score)
	Heirloom.withdraw(stage, TreeScore)
	assert_same(root.score, root.stand_in)


func test_a_getter_that_makes_a_new_one_each_time_loads_it_once():
	var root = add(stage, alone(":\n\tget: return TreeScore.new()"))
	await frames(2)
	assert_eq([root.loads, root.get_node("Coin").score], [1, root.score])


func provider_script(members := [provide("team := 'red'")]):
	var node = probe("Provider", members, "HeirloomProvider")
	node.scope = HeirloomProvider.SCOPE_PARENT
	return node


func test_the_markers_of_a_provider_obey_its_scope():
	Heirloom.provide(stage, "nobody", "team")
	var mate = teammate()
	var provider = provider_script()
	var entity = add(stage, nest(plain("Entity"), [mate, provider]))
	assert_eq([mate.team, mate.loads], ["red", 1])
	await frames(40)
	provider.team = "blue"
	await frames(2)
	assert_eq(mate.team, "blue")
	provider.scope = HeirloomProvider.SCOPE_SELF
	assert_eq(mate.team, "nobody")
	provider.scope = HeirloomProvider.SCOPE_PARENT
	assert_eq(mate.team, "blue")
	entity.remove_child(provider)
	assert_eq(mate.team, "nobody")


func test_its_siblings_wait_until_it_has_loaded():
	Heirloom.reserve(stage, "color")
	var mate = teammate()
	var members := [inject("color"), provide("team"), "func _loaded(): team = color"]
	add(stage, nest(plain("Entity"), [mate, provider_script(members)]))
	assert_contains(Heirloom.explain(mate), ["waiting", "`team` is read once it has loaded"])
	Heirloom.provide(stage, "green", "color")
	assert_eq(mate.team, "green")


func test_inheriting_from_the_provider_itself_is_explained():
	Heirloom.provide(stage, 1, "speed")
	var ship = add(stage, probe("Ship", [provide("team := 'red'")]))
	var bullet = teammate("Bullet")
	Heirloom.inherit(bullet, ship)
	add(stage, bullet)
	expect_error(["/root/Stage/Ship provides it only to the nodes below it", "`inherit`"])
	assert_false(bullet.active)


func test_a_gift_under_another_key_is_named():
	for case in [["teams", "did you mean `teams`"], ["side", "was given only `side`"]]:
		var bullet = teammate("Bullet")
		Heirloom.give(bullet, "red", case[0])
		assert_false(add(stage, bullet).active)
		expect_error(["needs `team`", case[1]])


func test_asking_for_the_original_of_an_inherited_view_is_explained():
	give_score(stage)
	var hud = add(stage, plain("Hud"))
	Heirloom.restrict(hud, TreeScore)
	var coin = new_coin()
	Heirloom.inherit(coin, add(hud, plain()))
	assert_null(add(stage, coin).score)
	expect_error(["is only a view", "the option `view`"])
