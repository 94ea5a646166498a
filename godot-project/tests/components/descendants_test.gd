extends TreeCase
## `DESCENDANT`, and the option `live`.

const COUNTED := ":\n\tset(value):\n\t\tlights = value\n\t\tsets += 1\nvar sets := 0"


func house(options := "", marker := "DESCENDANT"):
	return probe("House", [marked(marker, "lights: Array[Light2D]" + COUNTED, options)])


func light(node_name := "Light"):
	return named(PointLight2D.new(), node_name)


func names(nodes: Array) -> Array:
	return nodes.map(func(node): return str(node.name))


func test_one_is_found_at_any_depth():
	var node = probe("House", [marked("DESCENDANT", "lamp: Light2D")])
	add(stage, nest(node, [nest(plain("Floor"), [nest(plain("Room"), [light()])])]))
	assert_same(node.lamp, node.get_node("Floor/Room/Light"))
	assert_eq(Heirloom.graph().dependents[0].dependencies[0].relation, "descendant")


func test_one_that_its_parent_added_while_leaving_comes_along():
	var first = add(stage, house("live"))
	var second = add(stage, house("live"))
	for origin in [first, stage]:
		var cart = add(origin, plain("Cart"))
		var crate = nest(plain("Crate"), [light()])
		cart.tree_exiting.connect(cart.add_child.bind(crate), CONNECT_ONE_SHOT)
		cart.reparent(second)
		assert_eq([first.lights, second.lights], [[], crate.get_children()])
		crate.free()
		cart.free()


func test_none_and_several_are_errors():
	var members := [marked("DESCENDANT", "lamp: Light2D")]
	add(stage, nest(probe("Both", members), [light("A"), nest(plain(), [light("B")])]))
	expect_error(["`lamp`", "2 match", "Both/A", "Both/Plain/B"])
	add(stage, probe("Dark", members))
	await frames(2)
	expect_error(["/root/Stage/Dark", "`lamp`", "no such descendant"])


func test_an_array_is_in_tree_order_and_follows_changes():
	var room = nest(plain("Room"), [nest(light("A"), [light("B")]), light("C")])
	var node = add(stage, nest(house(), [room, light("D")]))
	assert_eq(names(node.lights), ["A", "B", "C", "D"])
	add(add(room, plain("Shelf")), light("E"))
	add(stage, light("Outside"))
	assert_eq(names(node.lights), ["A", "B", "C", "E", "D"])
	room.get_node("A").free()
	assert_eq([names(node.lights), node.loads], [["C", "E", "D"], 3])
	room.move_child(room.get_node("Shelf"), 0)
	await frames(2)
	assert_eq(names(node.lights), ["E", "C", "D"])


func test_nested_nodes_each_have_their_own():
	var inner = house("live")
	var outer = add(stage, nest(house("live"), [inner, light("A")]))
	add(inner, light("B"))
	assert_eq([names(outer.lights), names(inner.lights)], [["B", "A"], ["B"]])


func test_one_that_is_added_from_enter_tree_counts():
	var node = add(stage, house("live"))
	var room = probe("Room")
	room.on_enter = func(): add(room, light())
	add(node, room)
	assert_eq(names(node.lights), ["Light"])


func test_the_engine_s_own_children_do_not_count():
	# The release template logs errors of its own when a container is freed.
	if debug_only():
		return
	var node = add(stage, probe("Menu", [marked("DESCENDANT", "bars: Array[Range]", "live")]))
	add(add(node, ScrollContainer.new()), named(HSlider.new(), "Volume"))
	assert_eq(names(node.bars), ["Volume"])


func test_a_live_array_is_set_again_without_reloading():
	var node = add(stage, nest(house("live"), [plain("Room")]))
	var first = add(node.get_node("Room"), light("A"))
	add(node, light("B"))
	assert_eq([names(node.lights), node.sets], [["A", "B"], 3])
	node.move_child(node.get_node("B"), 0)
	await frames(2)
	assert_eq(names(node.lights), ["B", "A"])
	first.free()
	add(node, plain("Unrelated"))
	assert_eq([names(node.lights), node.sets, node.loads], [["B"], 5, 1])
	assert_contains(Heirloom.explain(node), ["live"])


func test_live_works_for_siblings_and_children():
	var watcher = add(stage, house("live", "SIBLING"))
	var parent = add(stage, house("live", "CHILD"))
	add(stage, light("A"))
	add(parent, light("B"))
	assert_eq([names(watcher.lights), names(parent.lights)], [["A"], ["B"]])
	assert_eq([watcher.loads, parent.loads], [1, 1])


func test_a_node_does_not_wait_for_the_members_of_a_live_array():
	Heirloom.reserve(stage, TreeScore)
	var node = probe("Purse", [marked("DESCENDANT", "coins: Array[TreeCoin]", "live")])
	add(stage, nest(node, [new_coin()]))
	assert_eq([story(), node.coins.size()], [["Purse loaded"], 1])


func test_members_that_loaded_adds_arrive_when_it_returns():
	var node = house("live")
	node.on_loaded = func(): add(node, light())
	add(stage, node)
	assert_eq([names(node.lights), node.loads], [["Light"], 1])


func test_a_long_live_array_stays_right_and_an_old_one_stays_as_it_was():
	var node = add(stage, house("live"))
	for number in 30:
		add(node, light("L%d" % number))
	var kept: Array = node.lights
	node.get_node("L7").free()
	add(node.get_node("L3"), light("New"))
	assert_eq(node.lights, node.find_children("*", "Light2D", true, false))
	assert_eq(kept.size(), 30)


func test_a_setter_that_adds_a_member_each_time_is_stopped():
	var setter := ":\n\tset(value):\n\t\tlights = value\n\t\tif value: add_child(PointLight2D.new())"
	var node = add(
		stage, probe("House", [marked("CHILD", "lights: Array[Light2D]" + setter, "live")])
	)
	add(node, light())
	expect_error(["/root/Stage/House", "without end"])


func test_live_is_only_for_arrays_of_components():
	add(stage, probe("One", [marked("CHILD", "lamp: Light2D", "live")]))
	expect_error(["`lamp`", "`live`", "array"])
	add(stage, probe("Injected", [inject("lamps: Array", "live")]))
	expect_error(["`lamps`", "`live`", "array of components"])


func test_a_long_array_follows_many_moves_by_the_next_frame():
	for marker in ["CHILD", "DESCENDANT"]:
		var node = add(stage, house("", marker))
		for number in 50:
			node.move_child(add(node, light("L%d" % number)), 0)
		assert_eq(Heirloom.components(node, Light2D), node.get_children())
		await frames(2)
		assert_eq(Array(node.lights), Array(node.get_children()))
