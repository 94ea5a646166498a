extends TreeCase
## The option `path`.


func gunner(options := "path=Model/Gun", declaration := "gun: Node2D"):
	return probe("Gunner", [marked("CHILD", declaration, options)])


func gun(node_name := "Gun"):
	return named(Sprite2D.new(), node_name)


func model(children := [gun()]):
	return nest(plain("Model"), children)


func test_a_child_is_the_node_at_its_path():
	var wanted = gun()
	var node = add(stage, nest(gunner(), [gun(), model([gun("Spare"), wanted])]))
	assert_same(node.gun, wanted)
	assert_contains(Heirloom.explain(node), ["path=Model/Gun", "/root/Stage/Gunner/Model/Gun"])


func test_a_sibling_is_found_from_the_parent():
	var node = probe("Hand", [marked("SIBLING", "gun: Sprite2D", "path=Model/Gun")])
	add(stage, nest(plain("Body"), [node, model()]))
	assert_same(node.gun, stage.get_node("Body/Model/Gun"))


func test_a_path_needs_no_class_and_may_be_pasted_from_code():
	var members := [
		marked("CHILD", "a", "path=Bras é/Gun"),
		marked("CHILD", "b: Node", ' PATH = $\\"Bras é/Gun\\" '),
		marked("CHILD", "c: Node", "path=../Gunner/Bras é/Gun/")
	]
	var wanted = gun()
	var node = add(stage, nest(probe("Gunner", members), [nest(plain("Bras é"), [wanted])]))
	assert_eq([node.a, node.b, node.c], [wanted, wanted, wanted])


func test_a_unique_name_is_that_of_the_node_s_own_scene():
	var root = nest(gunner("path=%Gun"), [model()])
	root.get_node("Model/Gun").unique_name_in_owner = true
	var scene := pack(root)
	for copy in [add(stage, scene.instantiate()), add(stage, scene.instantiate())]:
		assert_same(copy.gun, copy.get_node("Model/Gun"))


func test_a_unique_name_that_is_given_later_is_found_by_the_next_frame():
	var node = add(stage, gunner("optional, path=%Gun"))
	var late = add(node, gun())
	late.owner = node
	late.unique_name_in_owner = true
	await frames(2)
	assert_same(node.gun, late)


func test_the_error_names_the_variable_the_path_and_the_nearest_name():
	var node = add(stage, nest(gunner("path=Model/Gnu"), [model([gun("Helmet"), gun()])]))
	await frames(2)
	expect_error(["`gun`", "`Model/Gnu`", "/root/Stage/Gunner/Model has no child `Gnu`", "`Gun`"])
	assert_false(node.active)


func test_a_name_that_is_not_unique_is_pointed_out():
	add(stage, nest(gunner("path=%Gun"), [model()]))
	await frames(2)
	expect_error(["`gun`", "`%Gun`", "Access as Unique Name"])


func test_a_node_of_another_class_is_an_error_even_if_optional():
	add(stage, nest(gunner("optional, path=Model/Gun"), [model([plain("Gun")])]))
	expect_error(["`gun`", "`Node2D` at `Model/Gun`", "is a `Node`"])


func test_it_follows_the_path_as_nodes_come_and_go():
	var node = add(stage, nest(gunner("optional, path=Model/Gun"), [model()]))
	node.get_node("Model").free()
	assert_null(node.gun)
	var empty = add(node, model([]))
	var second = add(empty, gun())
	assert_same(node.gun, second)
	add(empty, gun("Other"))
	assert_eq(node.loads, 3)


func test_it_follows_a_new_name_by_the_next_frame():
	var node = add(stage, nest(gunner("optional, path=Model/Gun"), [model([gun("Rifle")])]))
	node.get_node("Model/Rifle").name = "Gun"
	await frames(2)
	assert_same(node.gun, node.get_node("Model/Gun"))
	node.get_node("Model").name = "Statue"
	await frames(2)
	assert_null(node.gun)


func test_the_node_at_the_path_loads_first():
	var hand = probe("Hand", [marked("SIBLING", "coin: Node", "path=Bag/Coin")])
	add(stage, nest(new_level(), [hand, nest(plain("Bag"), [new_coin()])]))
	assert_eq(story(), ["Coin loaded", "Hand loaded"])


func test_a_provide_variable_is_filled_before_ready_and_provided():
	var level = probe("Level", [provide("gun: Sprite2D", "path=Model/Gun")])
	var user = probe("User", [inject("gun: Sprite2D")])
	var seen := []
	level.on_ready = func(): seen.append(level.gun)
	add(stage, nest(level, [user, model()]))
	assert_eq([user.gun] + seen, [level.get_node("Model/Gun"), level.get_node("Model/Gun")])


func test_a_provider_runs_on_without_its_node_and_provides_the_next_one_there():
	var level = probe("Level", [provide("gun: Sprite2D", "path=Gun")])
	var user = probe("User", [inject("gun: Sprite2D")])
	add(stage, nest(level, [user, gun()]))
	level.gun.free()
	await frames(2)
	assert_eq([user.active, Heirloom.is_loaded(level)], [false, true])
	var second = add(level, gun())
	await frames(2)
	assert_eq([level.gun, user.gun], [second, second])


func test_a_node_that_moves_off_the_path_is_provided_no_more_until_it_is_back():
	for setter in ["", ":\n\tset(it):\n\t\tassert(it != null)\n\t\tgun = it"]:
		var dropped = gun()
		var user = probe("User", [inject("gun: Sprite2D")])
		var soldier = probe("Soldier", [provide("gun: Sprite2D" + setter, "path=Gun")])
		add(stage, nest(soldier, [user, dropped]))
		dropped.reparent(stage)
		await frames(2)
		assert_eq([user.active, user.gun, soldier.gun], [false, null, dropped if setter else null])
		dropped.reparent(soldier)
		await frames(2)
		assert_eq([user.active, user.gun], [true, dropped])
		dropped.name = "Scrap"
		await frames(2)
		assert_false(user.active)


func test_a_node_that_is_assigned_to_it_is_provided_wherever_it_is():
	var user = probe("User", [inject("gun: Sprite2D")])
	var soldier = probe("Soldier", [provide("gun: Sprite2D", "path=Gun")])
	add(stage, nest(soldier, [user, gun()]))
	soldier.gun = add(stage, gun("Cannon"))
	await frames(3)
	assert_same(user.gun, stage.get_node("Cannon"))


func test_a_provide_variable_with_a_wrong_path_is_an_error_and_its_users_wait():
	var user = probe("User", [inject("gun: Sprite2D")])
	add(stage, nest(probe("Level", [provide("gun: Sprite2D", "path=Gum")]), [user, gun()]))
	expect_error(["/root/Stage/Level", "`gun`", "`Gum`", "`Gun`"])
	assert_contains(Heirloom.explain(user), ["waiting", "`path`"])


func test_an_optional_provide_variable_may_find_nothing():
	var level = add(stage, probe("Level", [provide("gun: Sprite2D", "optional, path=Gun")]))
	assert_null(Heirloom.find(add(level, plain()), Sprite2D))


func test_bad_paths_are_refused():
	var cases := [
		["CHILD", "a: Node", "path=", "without a path"],
		["CHILD", "a: Node", "path=/root/Gun", "absolute"],
		["CHILD", "a: Node", "path=Gun:position", "names a property"],
		["CHILD", "a: Node", "path=A, path=B", "twice"],
		["CHILD", "a: Array[Node2D]", "path=Gun", "is an array"],
		["CHILD", "a: int", "path=Gun", "a component is a node"],
		["PROVIDE", "a: TreeScore", "path=Gun", "a component is a node"],
		["INJECT", "a: Node2D", "path=Gun", "only for `CHILD`, `SIBLING` and `PROVIDE`"]
	]
	for case in cases:
		add(stage, probe("Bad", [marked(case[0], case[1], case[2])]))
		expect_error(["`a`", case[3]])
