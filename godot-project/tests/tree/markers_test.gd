extends TreeCase


class InnerCoin:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var score: TreeScore


func test_two_markers_are_all_that_a_user_writes():
	var level = probe("Level", [provide("score := TreeScore.new()")], "Node2D")
	var coin = probe("Coin", [inject("score: TreeScore")], "Area2D")
	add(stage, nest(level, [nest(plain(), [coin])]))
	assert_same(coin.score, level.score)
	assert_true(Heirloom.is_loaded(coin))


func test_markers_are_inherited():
	var level = add(stage, probe("Level", [provide("lives := 3")], "TreeLevel"))
	var coin = add(level, probe("Coin", [inject("lives: int")], "TreeCoin"))
	assert_eq([coin.score, coin.lives, coin.loads], [level.score, 3, 1])


func test_an_inner_class_can_have_markers():
	var level = add(stage, new_level())
	assert_same(add(level, InnerCoin.new()).score, level.score)


func test_a_node_without_markers_is_left_alone():
	var node = add(add(stage, new_level()), probe("Bystander", ["var score: TreeScore"]))
	assert_null(node.score)
	assert_eq(story(), [])


func test_other_custom_exports_are_not_markers():
	var node = add(stage, probe("Other", ['@export_custom(PROPERTY_HINT_NONE, "x", 0) var x := 1']))
	assert_eq([node.x, node.loads], [1, 0])


func test_spaces_and_letter_case_around_options_do_not_matter():
	Heirloom.provide(stage, 3, "Lives")
	var members := [inject("a: int", "  KEY = Lives , Optional "), inject("b := 7", "OPTIONAL,")]
	var node = add(stage, probe("Hud", members))
	assert_eq([node.a, node.b], [3, 7])


func test_a_key_keeps_its_letter_case_accents_and_inner_spaces():
	Heirloom.provide(stage, 1, "vies été")
	Heirloom.provide(stage, 2, "Vies Été")
	assert_eq(add(stage, probe("Hud", [inject("lives: int", "key=Vies Été")])).lives, 2)


func test_an_unknown_option_is_an_error():
	give_score(stage)
	var coin = add(stage, probe("Coin", [inject("points: TreeScore", "optinal")]))
	expect_error(["/root/Stage/Coin", "points", "optinal", "optional"])
	assert_null(coin.points)
	assert_eq(coin.loads, 0)


func test_an_unknown_option_on_a_provided_variable_is_an_error():
	add(stage, probe("Level", [provide("points := TreeScore.new()", "lazy")]))
	expect_error(["/root/Stage/Level", "points", "lazy"])


func test_manual_and_fallback_are_errors_on_an_injected_variable():
	give_score(stage)
	for option in ["manual", "fallback"]:
		add(stage, probe("Coin", [inject("points: TreeScore", option)]))
		expect_error(["points", option])


func test_an_empty_key_option_is_an_error():
	give_score(stage)
	add(stage, probe("Coin", [inject("points: TreeScore", "key=")]))
	expect_error(["/root/Stage/Coin", "points", "key"])


func test_an_injected_variable_without_the_final_zero_is_an_error():
	give_score(stage)
	var coin = probe("Coin", ['@export_custom(Heirloom.INJECT, "") var points: TreeScore'])
	add(stage, coin)
	expect_error(["/root/Stage/Coin", "points", "0"])
	assert_null(coin.points)


func test_an_onready_value_can_be_provided_in_ready():
	var level = probe("Level", ["@onready var camera := $Camera"])
	level.on_ready = func(): Heirloom.provide(level, level.camera)
	var hud = probe("Hud", [inject("camera: Camera2D")])
	add(stage, nest(level, [hud, named(Camera2D.new(), "Camera")]))
	assert_same(hud.camera, level.camera)


func test_an_onready_value_can_be_provided_through_a_marked_getter():
	var members := [
		"@onready var _camera := $Camera", provide("camera: Camera2D:\n\tget: return _camera")
	]
	var hud = probe("Hud", [inject("camera: Camera2D")])
	var level = add(stage, nest(probe("Level", members), [hud, named(Camera2D.new(), "Camera")]))
	assert_same(hud.camera, level.get_node("Camera"))


func test_an_injected_variable_runs_its_setter_once():
	var score := give_score(stage)
	var coin = probe(
		"Coin", ["var seen := []", inject("score: TreeScore:\n\tset(v): seen.append(v); score = v")]
	)
	assert_eq(add(stage, coin).seen, [score])


func test_a_private_variable_can_be_injected():
	var score := give_score(stage)
	assert_same(add(stage, probe("Coin", [inject("_score: TreeScore")])).get("_score"), score)


func test_a_node_can_have_a_hundred_dependencies():
	var members := []
	for index in 100:
		Heirloom.provide(stage, index, "v%d" % index)
		members.append(inject("v%d: int" % index))
	var node = add(stage, probe("Greedy", members))
	assert_eq(range(100).map(func(index): return node.get("v%d" % index)), range(100))
