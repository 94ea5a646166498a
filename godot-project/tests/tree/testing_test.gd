extends TreeCase
## The calls that are for tests.


func test_a_fake_answers_every_kind_of_component_from_outside_the_tree():
	var members := []
	for marker in ["SIBLING", "CHILD", "DESCENDANT", "ANCESTOR"]:
		members.append(marked(marker, marker.to_lower() + ": TreePlayer"))
	members.append(marked("CHILD", "by_path: TreePlayer", "path=No/Such"))
	members.append(marked("CHILD", "all: Array[TreePlayer]", "live"))
	var node = nest(probe("Unit", members), [TreePlayer.new()])
	var fake = autofree(compile([], "TreePlayer").new())
	Heirloom.fake(node, fake)
	add(stage, node)
	assert_eq([node.sibling, node.child, node.descendant], [fake, fake, fake])
	assert_eq([node.ancestor, node.by_path, node.all], [fake, fake, [fake]])
	assert_contains(Heirloom.explain(node), ["`child` (child `TreePlayer`): answered by a fake"])


func test_a_fake_does_not_stand_in_for_every_node_of_its_native_class():
	var node = probe("Unit", [marked("CHILD", "timer: Timer")])
	var fake = autofree(compile([], "TreeAlarm").new())
	Heirloom.fake(node, fake)
	add(stage, nest(node, [named(Timer.new(), "Real")]))
	assert_same(node.timer, node.get_node("Real"))


func test_a_double_of_an_engine_class_answers_as_that():
	var node = probe("Unit", [marked("CHILD", "timer: Timer")])
	var fake = autofree(compile([], "Timer").new())
	Heirloom.fake(node, fake)
	add(stage, nest(node, [Timer.new()]))
	assert_same(node.timer, fake)


func test_a_node_that_loses_a_fake_gets_the_stall_warning():
	set_setting("heirloom/stall_warning_seconds", 0.02)
	var fake := Timer.new()
	Heirloom.fake(stage, fake)
	add(stage, probe("Unit", [marked("CHILD", "timer: Timer")]))
	fake.free()
	await seconds(0.1)
	await frames(2)
	expect_warning(["/root/Stage/Unit", "`timer`", "freed"])


func test_clearing_the_fakes_brings_back_the_real_answers():
	var score := give_score(stage)
	var node = probe("Unit", [inject("score: TreeScore"), marked("CHILD", "timer: Timer")])
	add(stage, nest(node, [named(Timer.new(), "Real")]))
	var fake := TreeScore.new()
	var left: WeakRef = weakref(fake)
	Heirloom.fake(tree.root, fake)
	Heirloom.fake(node, autofree(Timer.new()))
	assert_eq([node.score, node.timer.is_inside_tree()], [fake, false])
	fake = null
	Heirloom.clear_fakes()
	assert_eq([node.score, node.timer, left.get_ref()], [score, node.get_node("Real"), null])


func test_a_node_that_fails_for_that_has_until_the_end_of_the_frame_to_go():
	Heirloom.fake(tree.root, TreeScore.new())
	var freed = add(stage, new_coin("Freed"))
	var kept = add(stage, new_coin("Kept"))
	Heirloom.clear_fakes()
	assert_eq([freed.active, kept.active], [false, false])
	freed.free()
	await frames(2)
	expect_error(["/root/Stage/Kept", "`score`"])


func test_an_ignored_node_keeps_what_the_test_assigns():
	var coin = new_coin()
	var score := TreeScore.new()
	Heirloom.ignore(coin)
	coin.score = score
	add(stage, coin)
	give_score(stage)
	stage.remove_child(coin)
	assert_eq([add(stage, coin).score, story(), Heirloom.is_loaded(coin)], [score, [], true])
	assert_contains(Heirloom.explain(coin), ["is ignored"])


func test_ignoring_a_loaded_node_calls_and_resets_nothing():
	var score := give_score(stage)
	var coins := [1, 2, 3].map(func(number): return add(stage, new_coin("Coin%d" % number)))
	coins.map(func(coin): Heirloom.ignore(coin))
	story()
	give_score(stage)
	assert_eq(coins.map(func(coin): return coin.score), [score, score, score])
	coins.map(func(coin): coin.free())
	assert_eq(story(), [])


func test_ignoring_a_waiting_node_lets_it_run():
	Heirloom.reserve(stage, TreeScore)
	var members := [inject("score: TreeScore"), "var ticks := 0", "func _process(_d): ticks += 1"]
	var node = add(stage, probe("Ticker", members))
	Heirloom.ignore(node)
	await frames(3)
	assert_true(node.ticks > 0)


func test_an_ignored_node_still_provides_and_its_dependent_node_is_ignored_too():
	var level = nest(new_level(), [new_coin()])
	Heirloom.ignore(level)
	var filler := HeirloomDependent.new()
	filler.dependencies = {"editor_description": "missing"}
	add(stage, nest(level, [filler]))
	assert_same(level.get_node("Coin").score, level.score)


func test_a_wait_times_out_in_real_seconds():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, new_coin())
	var began := Time.get_ticks_msec()
	Engine.time_scale = 0.0
	tree.paused = true
	var result = await Heirloom.until_loaded(coin, 0.05)
	tree.paused = false
	Engine.time_scale = 1.0
	assert_eq([result, Time.get_ticks_msec() - began >= 50], [false, true])


func test_a_wait_with_a_timeout_ends_once():
	Heirloom.reserve(stage, TreeScore)
	var results := []
	var wait := func(node): results.append(await Heirloom.until_loaded(node, 0.05))
	wait.call(add(stage, new_coin("Freed")))
	wait.call(add(stage, new_coin()))
	stage.get_node("Freed").free()
	give_score(stage)
	await seconds(0.1)
	assert_eq(results, [true, false])
	assert_true(await Heirloom.until_loaded(stage, INF))


func test_an_expected_error_is_printed_once_and_is_no_error():
	Heirloom.expect_error("TreeScore")
	add(stage, new_coin("First"))
	assert_no_errors()
	assert_contains(printed(), ["As expected", "/root/Stage/First"])
	add(stage, new_coin("Second"))
	expect_error(["/root/Stage/Second"])


func test_bad_arguments_are_refused():
	Heirloom.expect_error("")
	expect_error(["`expect_error`", "empty"])
	assert_eq(Heirloom.until_loaded(stage, "soon"), false)
	expect_error(["`until_loaded`", "timeout", "`String`"])
	Heirloom.ignore(null)
	expect_error(["`ignore`", "null"])
