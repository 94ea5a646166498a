extends TreeCase
## This project warns after one second.


func test_a_long_wait_gets_one_warning_naming_the_provider():
	var level = add(stage, probe("Slow", [provide("score: TreeScore")]))
	var coin = add(add(level, plain()), new_coin())
	assert_no_errors()
	await seconds(2.4)
	var text := expect_warning([coin.get_path(), "score", "TreeScore"])
	assert_contains(text.replace(coin.get_path(), ""), ["/root/Stage/Slow"])
	give_score(level)
	assert_eq(coin.loads, 1)


func test_a_wait_is_timed_in_real_time_even_when_paused():
	tree.paused = true
	Engine.time_scale = 0.01
	Heirloom.reserve(stage, TreeScore)
	add(stage, new_coin())
	await seconds(1.5)
	await frames(2)
	expect_warning(["/root/Stage/Coin"])


func test_a_wait_that_ended_or_is_for_an_absent_node_gets_no_warning():
	Heirloom.reserve(stage, TreeScore)
	add(stage, new_coin("Served"))
	add(stage, new_coin("Freed")).free()
	stage.remove_child(add(stage, new_coin("Removed")))
	await frames()
	give_score(stage)
	var player = add(stage, TreePlayer.new())
	Heirloom.provide(stage, player)
	add(stage, probe("Hud", [inject("player: TreePlayer")]))
	player.free()
	await seconds(1.5)
	assert_no_errors()


func test_a_wait_for_a_freed_object_gets_the_warning_with_that_cause():
	var player = add(stage, TreePlayer.new())
	var thing := Object.new()
	Heirloom.provide(stage, player)
	Heirloom.provide(stage, thing, "thing")
	player.free()
	thing.free()
	add(stage, probe("Hud", [inject("player: TreePlayer")]))
	add(stage, probe("User", [inject("thing")]))
	await seconds(1.5)
	await frames(2)
	expect_warning(["/root/Stage/Hud", "`player`", "has been freed"])
	expect_warning(["/root/Stage/User", "`thing`", "has been freed"])
