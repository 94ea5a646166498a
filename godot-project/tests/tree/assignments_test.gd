extends TreeCase
## Assigning to a PROVIDE variable publishes it.


class Forge:
	extends Node
	@export_custom(Heirloom.PROVIDE, "", 0) var score: TreeScore:
		get = make

	func make():
		return TreeScore.new()


func test_an_assignment_is_published_by_the_next_frame():
	var level = add(stage, new_level())
	var coin = add(level, new_coin())
	level.score = TreeScore.new()
	await frames()
	assert_eq([coin.score, coin.loads], [level.score, 2])
	await frames(40)
	level.set("score", TreeScore.new())
	await frames()
	assert_eq([coin.score, coin.loads], [level.score, 3])


func test_a_tween_publishes():
	var level = add(stage, probe("Level", [provide("light := 0.0")]))
	var lamp = add(level, probe("Lamp", [inject("light: float")]))
	await level.create_tween().tween_property(level, "light", 1.0, 0.02).finished
	await frames()
	assert_eq(lamp.light, 1.0)


func test_assignments_in_one_frame_are_published_together():
	var world = add(stage, probe("World", [provide("a := 1")]))
	var level = add(world, probe("Level", [provide("b := 1")]))
	var hud = add(level, probe("Hud", [inject("a: int"), inject("b: int")]))
	world.a = 2
	level.b = 2
	await frames()
	assert_eq([hud.a, hud.b, hud.loads], [2, 2, 2])


func test_null_is_published_and_so_is_its_end():
	var level = add(stage, new_level())
	var coin = add(level, new_coin())
	level.score = null
	await frames()
	assert_false(coin.active)
	level.score = TreeScore.new()
	await frames()
	assert_same(coin.score, level.score)


func test_an_optional_variable_takes_over_once_it_is_assigned():
	give_score(stage)
	var level = add(stage, probe("Level", [provide("score: TreeScore", "optional")]))
	var coin = add(level, new_coin())
	await frames(40)
	level.score = TreeScore.new()
	await frames()
	assert_same(coin.score, level.score)


func test_the_first_user_gets_what_was_assigned_while_there_was_none():
	var levels := [add(stage, new_level("A")), add(stage, new_level("B"))]
	await frames(40)
	for level in levels:
		level.score = TreeScore.new()
	var coin = add(levels[0], new_coin())
	assert_eq([coin.score, coin.loads], [levels[0].score, 1])
	assert_same(Heirloom.find(add(levels[1], plain()), TreeScore), levels[1].score)


func test_a_change_inside_a_value_disturbs_nobody():
	var level = add(stage, probe("Level", [provide("items := []"), provide("odd := NAN")]))
	var hud = add(level, probe("Hud", [inject("items: Array"), inject("odd: float")]))
	level.items.append(1)
	await frames(2)
	assert_eq([hud.items, hud.loads], [[1], 1])


func test_a_manual_variable_is_not_watched():
	var level = add(stage, probe("Level", [provide("lives := 1", "manual")]))
	Heirloom.provided(level)
	var hud = add(level, probe("Hud", [inject("lives: int")]))
	level.lives = 2
	await frames(2)
	assert_eq(hud.lives, 1)


func test_a_getter_is_not_called_each_frame():
	for getter in [":\n\tget: return count()", ": get = count", ":\n\tget = count"]:
		var members := [
			provide("lives: int" + getter),
			"var reads := 0",
			"func count():\n\treads += 1\n\treturn 3"
		]
		var level = add(stage, probe("Level", members))
		add(level, probe("Hud", [inject("lives: int")]))
		await frames(2)
		assert_eq(level.reads, 1, getter)


func test_a_getter_that_does_not_show_and_makes_a_new_value_reloads_nobody():
	var coin = add(add(stage, Forge.new()), new_coin())
	await frames(3)
	assert_eq(coin.loads, 1)


func test_a_provide_call_stands_over_an_assignment():
	var level = add(stage, new_level())
	var coin = add(level, new_coin())
	var called := give_score(level)
	level.score = TreeScore.new()
	await frames(2)
	assert_same(coin.score, called)


func test_a_withdrawn_variable_stays_so_until_it_is_assigned():
	var outer := give_score(stage)
	var level = add(stage, new_level())
	var coin = add(level, new_coin())
	Heirloom.withdraw(level, TreeScore)
	await frames(2)
	assert_same(coin.score, outer)
	level.score = TreeScore.new()
	await frames()
	assert_same(coin.score, level.score)


func test_a_provider_is_found_in_the_ready_of_its_parent():
	var level = nest(new_level(), [plain()])
	var world = nest(probe("World"), [level])
	world.on_ready = func(): assert_same(Heirloom.find(level.get_child(0), TreeScore), level.score)
	add(stage, world)
