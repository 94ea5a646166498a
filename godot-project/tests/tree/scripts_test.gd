extends TreeCase
## Scripts that are made, swapped and reloaded while the game runs.


func test_a_script_made_at_run_time_works():
	var score := give_score(stage)
	var node = plain()
	node.set_script(compile([inject("score: TreeScore")], "Node"))
	assert_same(add(stage, node).score, score)


func test_many_scripts_are_never_confused_and_none_is_held():
	for index in 50:
		Heirloom.provide(stage, index, "v%d" % index)
		var script := compile([inject("v%d: int" % index)])
		var references := script.get_reference_count()
		var node = add(stage, script.new())
		assert_eq(node.get("v%d" % index), index)
		node.free()
		assert_eq(script.get_reference_count(), references)


func test_a_reloaded_script_is_read_afresh():
	var score := give_score(stage)
	Heirloom.provide(stage, 3, "lives")
	var script := compile([inject("score: TreeScore")])
	var before = add(stage, script.new())
	assert_same(before.score, score)
	before.free()
	script.source_code = "extends TreeProbe\n" + inject("lives: int")
	assert_eq(script.reload(), OK)
	assert_eq(add(stage, script.new()).lives, 3)


func test_a_reloaded_script_may_gain_its_first_marker():
	var score := give_score(stage)
	var script := compile(["var score: TreeScore"])
	add(stage, script.new()).free()
	script.source_code = "extends TreeProbe\n" + inject("score: TreeScore")
	script.reload()
	assert_same(add(stage, script.new()).score, score)


func test_a_script_reloaded_under_a_live_node_keeps_it_up_to_date():
	if debug_only():
		return
	give_score(stage)
	var coin = add(stage, probe("Coin", [inject("score: TreeScore")]))
	coin.get_script().source_code = (
		"extends TreeProbe\nvar first := 1\n" + inject("score: TreeScore")
	)
	coin.get_script().reload(true)
	var next := give_score(stage)
	assert_same(coin.score, next)


func test_a_script_swapped_outside_the_tree_counts_at_the_next_entry():
	give_score(stage)
	Heirloom.provide(stage, 3, "lives")
	var node = add(stage, new_coin())
	stage.remove_child(node)
	node.set_script(compile([inject("lives: int")]))
	assert_eq(add(stage, node).lives, 3)


func test_a_loaded_node_that_loses_its_script_stops_depending():
	give_score(stage)
	var coin = add(stage, new_coin())
	coin.set_script(null)
	Heirloom.withdraw(stage, TreeScore)
	assert_true(Heirloom.is_loaded(coin))
	assert_contains(Heirloom.explain(coin), ["no dependencies"])


func test_a_waiting_node_that_loses_its_script_stops_waiting():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, new_coin())
	coin.set_script(null)
	Heirloom.withdraw(stage, TreeScore)
	assert_true(Heirloom.is_loaded(coin))
	assert_contains(Heirloom.explain(coin), ["no dependencies"])


func test_depend_picks_up_a_script_set_inside_the_tree():
	var score := give_score(stage)
	var node = add(stage, plain())
	node.set_script(TreeCoin)
	Heirloom.depend(node)
	assert_same(node.score, score)


func test_a_script_typed_with_crlf_and_accents_works():
	Heirloom.provide(stage, 3, "énergie")
	assert_eq(add(stage, probe("Hud", [inject("énergie: int") + "\r"])).get("énergie"), 3)


func test_a_script_that_replaces_a_loaded_one_gets_no_unloaded_first():
	give_score(stage)
	var coin = add(stage, new_coin())
	coin.set_script(compile([inject("other: TreeScore")]))
	story()
	Heirloom.depend(coin)
	assert_eq(story(), ["Coin loaded"])
