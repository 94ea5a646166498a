extends TreeCase


## A probe that is provided on the stage under its name, and injects the nodes of these names.
func peer(node_name: String, needs: Array, members := []):
	var node = probe(
		node_name, members + needs.map(func(other): return inject(other.to_lower(), "key=" + other))
	)
	Heirloom.provide(stage, node, node_name)
	return node


func test_nodes_load_in_ready_order():
	var a = nest(new_coin("A"), [new_coin("A1"), nest(new_coin("A2"), [new_coin("A2x")])])
	add(stage, nest(new_level(), [a, new_coin("B")]))
	assert_eq(story(), ["A1 loaded", "A2x loaded", "A2 loaded", "A loaded", "B loaded"])


func test_nodes_that_return_to_the_tree_load_in_the_same_order():
	var level = add(
		stage, nest(new_level(), [nest(new_coin("A"), [new_coin("A1")]), new_coin("B")])
	)
	stage.remove_child(level)
	timeline()
	add(stage, level)
	assert_eq(story(), ["A1 loaded", "A loaded", "B loaded"])


func test_nodes_that_waited_load_in_ready_order():
	Heirloom.reserve(stage, TreeScore)
	add(stage, nest(new_coin("A"), [new_coin("A1"), new_coin("A2")]))
	add(stage, new_coin("B"))
	give_score(stage)
	assert_eq(story(), ["A1 loaded", "A2 loaded", "A loaded", "B loaded"])


func test_a_node_added_in_a_later_ready_still_loads_before_its_parent():
	var a = new_coin("A")
	var b = new_coin("B")
	b.on_ready = func(): a.add_child(new_coin("Late"))
	add(stage, nest(new_level(), [a, b, new_coin("C")]))
	assert_eq(story(), ["Late loaded", "A loaded", "B loaded", "C loaded"])


func test_a_node_waits_for_an_injected_node_that_has_yet_to_load():
	give_score(stage)
	var members := [inject("score: TreeScore")]
	add(stage, nest(plain(), [peer("A", ["B"]), peer("B", ["C"]), peer("C", [], members)]))
	assert_eq(story(), ["C loaded", "B loaded", "A loaded"])


func test_a_node_waits_as_long_as_the_injected_node_does():
	Heirloom.reserve(stage, TreeScore)
	add(stage, nest(plain(), [peer("A", ["B"]), peer("B", [], [inject("score: TreeScore")])]))
	await frames(2)
	assert_eq(story(), [])
	give_score(stage)
	assert_eq(story(), ["B loaded", "A loaded"])


func test_an_injected_node_without_dependencies_holds_nobody_up():
	add(stage, nest(plain(), [peer("A", ["B"]), peer("B", [])]))
	assert_eq(story(), ["A loaded"])


func test_an_injected_node_outside_the_tree_holds_nobody_up():
	peer("B", [], [inject("score: TreeScore")])
	add(stage, peer("A", ["B"]))
	assert_eq(story(), ["A loaded"])


func test_the_wait_is_dropped_if_the_injected_node_has_failed():
	add(stage, nest(plain(), [peer("A", ["B"]), peer("B", [], [inject("score: TreeScore")])]))
	expect_error(["/B", "TreeScore"])
	assert_eq(story(), ["A loaded"])


func test_the_wait_is_dropped_if_the_injected_node_fails_later():
	Heirloom.reserve(stage, TreeScore)
	add(stage, nest(plain(), [peer("A", ["B"]), peer("B", [], [inject("score: TreeScore")])]))
	Heirloom.withdraw(stage, TreeScore)
	expect_error(["/B", "TreeScore"])
	assert_eq(story(), ["A loaded"])


func test_a_player_may_inject_a_child_that_injects_the_players_stats():
	var gun = peer("Gun", [], [inject("stats: TreeRules")])
	var player = peer("Player", ["Gun"], [provide("stats := TreeRules.new()")])
	add(stage, nest(player, [gun]))
	assert_eq(story(), ["Gun loaded", "Player loaded"])
	assert_eq([player.gun, gun.stats], [gun, player.stats])


func test_a_node_may_inject_itself():
	var node = add(stage, peer("A", ["A"]))
	assert_eq([node.a, node.loads], [node, 1])


func test_nodes_that_inject_each_other_get_their_variables_first():
	var a = peer("A", ["B"])
	var b = peer("B", ["C"])
	var c = peer("C", ["A"])
	for node in [a, b, c]:
		node.on_loaded = func(): assert_eq([a.b, b.c, c.a], [b, c, a])
	add(stage, nest(plain(), [a, b, c]))
	assert_eq(story(), ["A loaded", "B loaded", "C loaded"])


func test_nodes_that_inject_each_other_wait_until_all_can_load():
	Heirloom.reserve(stage, TreeScore)
	var a = peer("A", ["B"])
	add(stage, nest(plain(), [a, peer("B", ["A"], [inject("score: TreeScore")])]))
	assert_eq([story(), a.b], [[], null])
	give_score(stage)
	assert_eq(story(), ["A loaded", "B loaded"])


func test_a_node_that_injects_one_of_a_cycle_loads_after_it():
	add(stage, nest(plain(), [peer("Fan", ["B"]), peer("A", ["B"]), peer("B", ["A"])]))
	var order := story()
	assert_eq(order.size(), 3)
	assert_true(order.find("B loaded") < order.find("Fan loaded"))


func test_one_of_a_cycle_may_free_another_that_has_yet_to_load():
	var a = peer("A", ["B"])
	var b = peer("B", ["A"])
	a.on_loaded = func(): b.free()
	add(stage, nest(plain(), [a, b]))
	assert_eq(story(), ["A loaded", "A unloaded"])


func test_a_chain_of_ten_thousand_waiting_nodes_loads():
	timeout_seconds = 120
	var script := compile([inject("next", "key=next")])
	var links := []
	var chain = plain()
	for index in 10000:
		links.append(add(add(chain, Node.new()), script.new()))
	for index in 9999:
		Heirloom.provide(links[index].get_parent(), links[index + 1], "next")
	Heirloom.reserve(links[-1].get_parent(), "next")
	add(stage, chain)
	assert_eq(story(), [])
	Heirloom.provide(links[-1].get_parent(), 0, "next")
	links.reverse()
	assert_true(story() == links.map(func(link): return "%s loaded" % link.name))


func test_a_ring_of_ten_thousand_nodes_loads():
	timeout_seconds = 120
	var script := compile([inject("next", "key=next")])
	var links := []
	var ring = plain()
	for index in 10000:
		links.append(add(add(ring, Node.new()), script.new()))
	for index in 10000:
		Heirloom.provide(links[index - 1].get_parent(), links[index], "next")
	add(stage, ring)
	assert_eq(story().size(), 10000)


func test_five_hundred_nested_providers_each_wait_for_the_one_above():
	var script := compile(
		[inject("above: int", "key=depth"), provide("depth: int:\n\tget: return above + 1")]
	)
	Heirloom.reserve(stage, "depth")
	var node = stage
	for index in 500:
		node = add(node, script.new())
	Heirloom.provide(stage, 0, "depth")
	assert_eq(node.depth, 500)
	Heirloom.provide(stage, 1000, "depth")
	assert_eq(node.depth, 1500)
