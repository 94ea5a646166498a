extends TreeCase
## Scripts that are edited under their nodes, as the editor does to a running game.


func edit(node: Node, members: Array, base := "TreeProbe"):
	node.get_script().source_code = "extends %s\n%s\n" % [base, "\n".join(members)]
	assert_eq(node.get_script().reload(true), OK)


## Long enough for every script to be looked at.
func noticed():
	await frames(20)


func test_a_first_marker_is_filled_in_every_node_of_the_script():
	if debug_only():
		return
	var score := give_score(stage)
	var coin = add(stage, probe("Coin", ["var score: TreeScore"]))
	var twin = add(stage, named(coin.get_script().new(), "Twin"))
	story()
	edit(coin, [inject("score: TreeScore")])
	await noticed()
	assert_eq([coin.score, twin.score], [score, score])
	assert_eq(story(), ["Coin loaded", "Twin loaded"])


func test_a_loaded_node_loads_again_with_its_new_variable():
	if debug_only():
		return
	var score := give_score(stage)
	Heirloom.provide(stage, 3, "lives")
	var coin = add(stage, probe("Coin", [inject("score: TreeScore")]))
	story()
	edit(coin, [inject("lives: int"), inject("score: TreeScore")])
	await noticed()
	assert_eq([coin.lives, coin.score], [3, score])
	assert_eq(story(), ["Coin unloaded", "Coin loaded"])


func test_an_edit_that_changes_no_marker_loads_nothing_again():
	if debug_only():
		return
	give_score(stage)
	var coin = add(stage, probe("Coin", [inject("score: TreeScore")]))
	story()
	edit(coin, ["var speed := 2", inject("score: TreeScore")])
	await noticed()
	assert_eq(story(), [])
	Heirloom.provide(stage, 3, "lives")
	edit(coin, [inject("lives: int")])
	await noticed()
	assert_eq(coin.lives, 3)


func test_a_provider_and_its_user_can_be_marked_together():
	if debug_only():
		return
	var level = add(stage, probe("Level", ["var lives := 3"]))
	var hud = add(level, probe("Hud", ["var lives: int"]))
	edit(hud, [inject("lives: int")])
	edit(level, [marked("PROVIDE", "lives := 3")])
	await noticed()
	assert_eq(hud.lives, 3)


func test_a_new_marker_that_nothing_answers_is_an_error_until_it_is_mended():
	if debug_only():
		return
	Heirloom.provide(stage, 3, "lives")
	var hud = add(stage, probe("Hud"))
	edit(hud, [inject("livs: int")])
	await noticed()
	expect_error(["Hud", "`livs`"])
	edit(hud, ['@export_custom(Heirloom.INJECT, "optinal", 0) var lives: int'])
	await noticed()
	expect_error(["Hud", "optinal"])
	edit(hud, [inject("lives: int")])
	await noticed()
	assert_eq([hud.lives, Heirloom.is_loaded(hud)], [3, true])


func test_a_failed_node_runs_again_when_its_marker_is_removed():
	if debug_only():
		return
	var hud = add(stage, probe("Hud", [inject("livs: int")]))
	expect_error(["`livs`"])
	edit(hud, [])
	await noticed()
	assert_true(Heirloom.is_loaded(hud))


func test_a_new_array_of_components_is_filled():
	if debug_only():
		return
	var timer := Timer.new()
	var clock = add(stage, nest(probe("Clock"), [timer]))
	edit(clock, [marked("CHILD", "timers: Array[Timer]")])
	await noticed()
	assert_eq(clock.timers, [timer])


func test_a_callback_that_was_removed_is_not_missed():
	if debug_only():
		return
	give_score(stage)
	var node = add(stage, probe("Coin", [inject("a: TreeScore"), "func _unloaded(): pass"], "Node"))
	edit(node, [inject("b: TreeScore")], "Node")
	await noticed()
	assert_not_null(node.b)


func test_a_node_that_enters_first_does_not_hide_the_edit_from_the_others():
	if debug_only():
		return
	var score := give_score(stage)
	var coin = add(stage, probe("Coin"))
	edit(coin, [inject("score: TreeScore")])
	add(stage, coin.get_script().new())
	await noticed()
	assert_same(coin.score, score)
