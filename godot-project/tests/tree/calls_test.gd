extends TreeCase


class Quest:
	extends RefCounted
	@export_custom(Heirloom.INJECT, "", 0) var score: TreeScore
	@export_custom(Heirloom.INJECT, "optional", 0) var lives := 1
	var loads := 0

	func _loaded():
		loads += 1


## Returns an array that gets the result once the wait ends.
func watch(node: Node) -> Array:
	var ended := []
	var wait := func(): ended.append(await Heirloom.until_loaded(node))
	wait.call()
	return ended


func test_depend_makes_any_node_a_dependent():
	var node = probe("Any")
	node.on_ready = func(): Heirloom.depend(node)
	add(stage, node)
	node.reparent(add(stage, plain()))
	assert_eq(story(), ["Any loaded", "Any unloaded", "Any loaded"])


func test_depend_only_records_while_the_node_is_entering():
	for hook in ["on_enter", "on_ready"]:
		var coin = new_coin()
		var record := func():
			Heirloom.depend(coin, {TreeScore: TreeScore.new()})
			assert_eq(coin.loads, 0)
		coin.set(hook, record)
		var level = add(stage, nest(new_level(), [coin]))
		assert_eq([coin.score, coin.loads], [level.score, 1])


func test_depend_resolves_a_loaded_node_afresh():
	var hud = add(stage, probe("Hud", [inject("lives := 1", "optional")]))
	Heirloom.depend(hud, {&"lives": 2})
	assert_eq(hud.lives, 2)
	Heirloom.depend(hud, {"lives": 3})
	assert_eq([hud.lives, hud.loads], [3, 3])


func test_a_default_rescues_a_failed_node():
	var coin = add(stage, new_coin())
	expect_error(["TreeScore"])
	var score := TreeScore.new()
	Heirloom.depend(coin, {TreeScore: score})
	assert_same(coin.score, score)


func test_a_default_is_not_given_to_children():
	var parent = add(stage, probe("Parent"))
	Heirloom.depend(parent, {"lives": 3})
	assert_eq(Heirloom.find(parent, "lives"), 3)
	assert_null(Heirloom.find(add(parent, plain()), "lives"))


func test_a_callable_default_is_called_only_if_needed_and_once():
	var made := []
	var make := func():
		made.append(TreeScore.new())
		return made[-1]
	var coin = new_coin()
	coin.on_ready = func(): Heirloom.depend(coin, {TreeScore: make})
	var level = add(stage, new_level())
	add(level, coin)
	assert_eq(made, [])
	for parent in [stage, level, stage]:
		coin.reparent(parent)
	assert_eq(made, [coin.score])


func test_a_default_that_does_not_fit_is_an_error():
	var hud = probe("Hud", [inject("lives: int")])
	hud.on_ready = func(): Heirloom.depend(hud, {"lives": func(): return "three"})
	add(stage, hud)
	expect_error(["/root/Stage/Hud", "lives", "int", "String"])
	assert_eq(hud.loads, 0)


func test_a_callable_default_that_returns_null_is_an_error():
	var coin = new_coin()
	coin.on_ready = func(): Heirloom.depend(coin, {TreeScore: func(): return null})
	add(stage, coin)
	expect_error(["/root/Stage/Coin", "TreeScore", "null"])
	assert_eq(coin.loads, 0)


func test_depend_outside_the_tree_resolves_against_the_ancestors_that_the_node_has():
	var level = plain()
	var score := give_score(level)
	var coin = add(add(level, plain()), new_coin())
	Heirloom.depend(coin)
	assert_eq([coin.score, coin.loads], [score, 1])
	assert_true(Heirloom.is_loaded(coin))


func test_a_unit_test_needs_only_a_fake_and_depend():
	var coin = new_coin()
	var fake := TreeScore.new()
	Heirloom.fake(coin, fake)
	Heirloom.depend(coin)
	assert_eq([coin.score, coin.loads], [fake, 1])


func test_provided_publishes_variables_outside_the_tree():
	var level = new_level()
	var coin = add(level, new_coin())
	Heirloom.provided(level)
	Heirloom.depend(coin)
	assert_same(coin.score, level.score)


func test_a_node_loaded_outside_the_tree_resolves_afresh_when_it_enters():
	var coin = new_coin()
	Heirloom.depend(coin, {TreeScore: TreeScore.new()})
	var level = add(stage, new_level())
	assert_same(add(level, coin).score, level.score)
	assert_eq(story(), ["Coin loaded", "Coin unloaded", "Coin loaded"])


func test_depend_outside_the_tree_reports_a_missing_provider():
	Heirloom.depend(new_coin())
	expect_error(["Coin", "score", "TreeScore"])


func test_find_gives_what_the_node_would_be_given():
	var outer := give_score(stage)
	var level = add(stage, new_level())
	assert_same(Heirloom.find(level, TreeScore), outer)
	assert_same(Heirloom.find(add(level, plain()), TreeScore), level.score)


func test_find_gives_the_default_for_a_missing_or_reserved_key():
	Heirloom.provide(stage, 1, "reserved")
	var near = add(stage, plain())
	Heirloom.reserve(near, "reserved")
	var child = add(near, plain())
	assert_null(Heirloom.find(child, "missing"))
	assert_eq(Heirloom.find(child, "missing", 7), 7)
	assert_eq(Heirloom.find(child, "reserved", 7), 7)


func test_find_works_in_enter_tree_and_in_exit_tree():
	var score := give_score(stage)
	var node = probe("Early")
	var seen := []
	node.on_enter = func(): seen.append(Heirloom.find(node, TreeScore))
	node.on_exit = node.on_enter
	stage.remove_child(add(stage, node))
	assert_eq(seen, [score, score])


func test_find_never_skips_a_provider_that_is_not_ready_yet():
	var outer := give_score(stage)
	var child = probe("Child")
	child.on_ready = func(): assert_ne(Heirloom.find(child, TreeScore), outer)
	add(stage, nest(new_level(), [child]))


func test_find_does_not_make_the_node_a_dependent():
	var node = add(stage, probe("Curious"))
	Heirloom.find(node, TreeScore)
	give_score(stage)
	assert_eq(story(), [])


func test_inject_fills_any_object_once():
	var score := give_score(stage)
	var quest := Quest.new()
	assert_true(Heirloom.inject(quest, add(stage, plain())))
	give_score(stage)
	assert_eq([quest.score, quest.lives, quest.loads], [score, 1, 1])


func test_inject_fills_nothing_if_a_key_is_missing():
	Heirloom.provide(stage, 3, "lives")
	var quest := Quest.new()
	assert_false(Heirloom.inject(quest, add(stage, plain())))
	expect_error(["/root/Stage/Plain", "score", "TreeScore"])
	assert_eq([quest.lives, quest.loads], [1, 0])


func test_inject_does_not_wait_for_a_reserved_key():
	Heirloom.reserve(stage, TreeScore)
	var quest := Quest.new()
	assert_false(Heirloom.inject(quest, add(stage, plain())))
	expect_error(["score", "TreeScore"])
	give_score(stage)
	assert_eq(quest.loads, 0)


func test_inject_keeps_no_reference_to_the_object():
	give_score(stage)
	var quest := Quest.new()
	Heirloom.inject(quest, add(stage, plain()))
	assert_eq(quest.get_reference_count(), 1)


func test_a_node_without_dependencies_counts_as_loaded_once_it_has_entered():
	var node = plain()
	var ended := watch(node)
	assert_eq([Heirloom.is_loaded(node), ended], [false, []])
	add(stage, node)
	assert_eq([Heirloom.is_loaded(node), ended], [true, [true]])


func test_a_node_is_loaded_inside_its_loaded_and_not_inside_its_unloaded():
	give_score(stage)
	var coin = new_coin()
	var seen := []
	coin.on_loaded = func(): seen.append(Heirloom.is_loaded(coin))
	coin.on_unloaded = coin.on_loaded
	stage.remove_child(add(stage, coin))
	assert_eq(seen, [true, false])


func test_until_loaded_ends_at_once_for_a_loaded_node():
	give_score(stage)
	assert_eq(watch(add(stage, new_coin())), [true])
	assert_eq(watch(stage), [true])


func test_until_loaded_ends_every_wait_once_after_loaded():
	Heirloom.reserve(stage, TreeScore)
	var coin = new_coin()
	var waits := [watch(coin), watch(add(stage, coin))]
	coin.on_loaded = func(): assert_eq(waits, [[], []])
	give_score(stage)
	coin.on_loaded = Callable()
	give_score(stage)
	assert_eq(waits, [[true], [true]])


func test_until_loaded_needs_no_signal_on_the_node():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, probe("Coin", [inject("score: TreeScore")], "Node"))
	give_score.call_deferred(stage)
	await Heirloom.until_loaded(coin)
	assert_not_null(coin.score)


func test_until_loaded_outlasts_a_move():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, new_coin())
	var ended := watch(coin)
	coin.reparent(add(stage, new_level()))
	assert_eq(ended, [true])


func test_until_loaded_gives_false_for_a_node_that_is_freed_first():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, new_coin())
	var ended := watch(coin)
	coin.free()
	give_score(stage)
	await frames()
	assert_eq(ended, [false])


func test_a_script_that_awaits_a_freed_node_lets_go_of_its_variables():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, new_coin())
	var held := []
	var wait := func():
		var local := RefCounted.new()
		held.append(weakref(local))
		await Heirloom.until_loaded(coin)
	wait.call()
	coin.free()
	await frames()
	assert_null(held[0].get_ref())


func test_a_script_that_is_freed_with_the_node_that_it_awaits_is_not_resumed():
	Heirloom.reserve(stage, TreeScore)
	var members := [
		"func watch(node):", "\tawait Heirloom.until_loaded(node)", "\tpush_error('resumed')"
	]
	var level = add(stage, probe("Level", members))
	level.watch(add(level, new_coin()))
	level.free()
	await frames()
	assert_no_errors()


func test_explain_names_each_dependency_and_who_answers():
	Heirloom.provide(stage, 3, "lives")
	var coin = add(
		add(stage, new_level()), probe("Coin", [inject("hearts: int", "key=lives")], "TreeCoin")
	)
	var text := Heirloom.explain(coin).replace("/root/Stage/Level/Coin", "")
	assert_contains(text, ["score", "TreeScore", "/root/Stage/Level", "hearts", "lives", "loaded"])


func test_explain_says_what_a_node_waits_for():
	var level = add(stage, probe("Level", [provide("score: TreeScore")]))
	var text := Heirloom.explain(add(level, new_coin())).replace("/root/Stage/Level/Coin", "")
	assert_contains(text, ["TreeScore", "wait", "/root/Stage/Level"])


func test_explain_says_why_a_node_failed():
	add(stage, new_level("Elsewhere"))
	var coin = add(stage, new_coin())
	expect_error(["TreeScore"])
	assert_contains(Heirloom.explain(coin), ["TreeScore", "/root/Stage/Elsewhere"])


func test_explain_describes_any_node_and_changes_nothing():
	var coin = new_coin()
	assert_contains(Heirloom.explain(stage), ["/root/Stage"])
	assert_contains(Heirloom.explain(coin), ["TreeScore"])
	assert_eq(coin.loads, 0)
