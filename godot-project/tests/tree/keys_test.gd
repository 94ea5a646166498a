extends TreeCase


class Inner:
	extends RefCounted


func test_a_class_and_its_name_are_one_key():
	var score := TreeScore.new()
	Heirloom.provide(stage, score, "TreeScore")
	var coin = add(stage, new_coin())
	assert_same(coin.score, score)
	for key in [TreeScore, "TreeScore", &"TreeScore"]:
		assert_same(Heirloom.find(coin, key), score)


func test_a_native_class_and_its_name_are_one_key():
	var camera = autofree(Camera2D.new())
	Heirloom.provide(stage, camera, Camera2D)
	var child = add(stage, plain())
	assert_same(Heirloom.find(child, "Camera2D"), camera)
	assert_same(Heirloom.find(child, Camera2D), camera)


func test_an_abstract_native_class_is_a_key():
	var shape := CircleShape2D.new()
	Heirloom.provide(stage, shape, Shape2D)
	assert_same(add(stage, probe("Body", [inject("shape: Shape2D")])).shape, shape)


func test_a_string_and_a_string_name_are_one_key():
	Heirloom.provide(stage, 1, "lives")
	Heirloom.provide(stage, 2, &"lives")
	assert_eq(Heirloom.find(add(stage, plain()), "lives"), 2)


func test_the_key_option_beats_the_class():
	var enemy := TreeScore.new()
	give_score(stage)
	Heirloom.provide(stage, enemy, "enemy")
	assert_same(add(stage, probe("Hud", [inject("score: TreeScore", "key=enemy")])).score, enemy)


func test_the_class_beats_the_variable_name():
	var score := give_score(stage)
	Heirloom.provide(stage, TreeScore.new(), "score")
	assert_same(add(stage, new_coin()).score, score)


func test_built_in_enum_and_untyped_variables_use_their_own_name():
	var mode := "enum Mode { EASY, HARD }"
	var given := [
		mode,
		provide("lives := 3"),
		provide("mode := Mode.HARD"),
		provide("thing = Vector2.ONE"),
		provide("side := SIDE_TOP")
	]
	var asked := [
		mode, inject("lives: int"), inject("mode: Mode"), inject("thing"), inject("side: Side")
	]
	var hud = add(add(stage, probe("Level", given)), probe("Hud", asked))
	assert_eq([hud.lives, hud.mode, hud.thing, hud.side], [3, 1, Vector2.ONE, SIDE_TOP])


func test_an_untyped_variable_that_holds_an_object_is_provided_by_name():
	var level = add(stage, probe("Level", [provide("points = TreeScore.new()")]))
	assert_same(add(level, probe("Hud", [inject("points")])).points, level.points)


func test_a_class_that_identifies_nothing_needs_a_key():
	for type in ["Object", "RefCounted", "Resource", "Node"]:
		var node = add(stage, probe("Vague" + type, [inject("thing: " + type)]))
		expect_error(["/root/Stage/Vague" + type, "thing", "key=", "class_name"])
		assert_eq(node.loads, 0)


func test_a_provided_variable_that_identifies_nothing_needs_a_key():
	add(stage, probe("Level", [provide("thing: RefCounted = TreeScore.new()")]))
	expect_error(["/root/Stage/Level", "thing", "key="])


func test_a_class_that_identifies_nothing_works_with_a_key():
	var level = add(stage, probe("Level", [provide("a: Resource = TreeRules.new()", "key=rules")]))
	assert_same(add(level, probe("Hud", [inject("b: Object", "key=rules")])).b, level.a)


func test_a_variable_of_an_inner_class_gets_an_error_that_suggests_a_name():
	add(stage, probe("Hud", ["class Inner extends RefCounted: pass", inject("thing: Inner")]))
	expect_error(["/root/Stage/Hud", "thing", "class_name", "key="])


func test_an_inner_class_given_as_itself_is_a_key():
	var inner := Inner.new()
	Heirloom.provide(stage, inner)
	var child = add(stage, plain())
	assert_same(Heirloom.find(child, Inner), inner)
	assert_null(Heirloom.find(child, compile([], "RefCounted")))


func test_a_variable_of_an_inner_class_works_with_a_key():
	var hud = probe(
		"Hud", ["class Inner extends RefCounted: pass", inject("thing: Inner", "key=thing")]
	)
	var thing = hud.get_script().Inner.new()
	Heirloom.provide(stage, thing, "thing")
	assert_same(add(stage, hud).thing, thing)


func test_a_mismatch_with_an_inner_class_is_an_error_that_suggests_a_name():
	Heirloom.provide(stage, autofree(Camera2D.new()))
	var hud = add(
		stage, probe("Hud", ["class Inner extends Camera2D: pass", inject("thing: Inner")])
	)
	expect_error(["/root/Stage/Hud", "thing", "class_name"])
	assert_eq(hud.loads, 0)


func test_an_unnamed_script_answers_its_named_base():
	var score = compile([], "TreeScore").new()
	Heirloom.provide(stage, score)
	assert_same(add(stage, new_coin()).score, score)


func test_a_value_under_an_explicit_key_answers_that_key_alone():
	Heirloom.provide(stage, TreeBonusScore.new(), "bonus")
	Heirloom.provide(stage, TreeTimeScore.new(), TreeTimeScore)
	var child = add(stage, plain())
	assert_null(Heirloom.find(child, TreeBonusScore))
	assert_null(Heirloom.find(child, TreeScore))
	assert_not_null(Heirloom.find(child, TreeTimeScore))


func test_a_value_answers_its_class_and_its_script_bases():
	var hero = autofree(TreeHero.new())
	Heirloom.provide(stage, hero)
	var child = add(stage, plain())
	for key in [TreeHero, TreePlayer, TreeProbe]:
		assert_same(Heirloom.find(child, key), hero)


func test_a_value_answers_its_native_class_but_not_the_bases_of_that():
	var camera = autofree(TreeCamera.new())
	Heirloom.provide(stage, camera)
	var child = add(stage, plain())
	assert_same(Heirloom.find(child, Camera2D), camera)
	assert_null(Heirloom.find(child, Node2D))


func test_a_value_does_not_answer_a_subclass():
	give_score(stage)
	assert_null(Heirloom.find(add(stage, plain()), TreeBonusScore))


func test_a_provided_variable_answers_its_declared_class():
	var level = add(stage, probe("Level", [provide("score: TreeScore = TreeBonusScore.new()")]))
	var coin = add(level, new_coin())
	assert_same(coin.score, level.score)
	assert_null(Heirloom.find(coin, TreeBonusScore))


func test_on_one_provider_an_exact_class_beats_subclasses():
	Heirloom.provide(stage, TreeBonusScore.new())
	var exact := give_score(stage)
	Heirloom.provide(stage, TreeTimeScore.new())
	assert_same(add(stage, new_coin()).score, exact)


func test_a_nearer_subclass_beats_a_farther_exact_class():
	give_score(stage)
	var near = add(stage, plain())
	var bonus := TreeBonusScore.new()
	Heirloom.provide(near, bonus)
	assert_same(add(near, new_coin()).score, bonus)


func test_two_equal_matches_are_an_error_for_whoever_asks():
	Heirloom.provide(stage, TreeBonusScore.new())
	Heirloom.provide(stage, TreeTimeScore.new())
	assert_eq(add(stage, probe("Precise", [inject("score: TreeTimeScore")])).loads, 1)
	assert_no_errors()
	var coin = add(stage, new_coin())
	expect_error(["/root/Stage/Coin", "score", "TreeScore", "TreeBonusScore", "TreeTimeScore"])
	assert_null(coin.score)


func test_two_provided_variables_of_one_class_are_an_error_for_whoever_asks():
	var level = add(
		stage,
		probe("Level", [provide("home := TreeScore.new()"), provide("away := TreeScore.new()")])
	)
	assert_no_errors()
	var coin = add(level, new_coin())
	expect_error(["/root/Stage/Level/Coin", "TreeScore", "home", "away"])
	assert_null(coin.score)


func test_two_equal_matches_are_an_error_for_an_optional_variable_too():
	Heirloom.provide(stage, TreeBonusScore.new())
	Heirloom.provide(stage, TreeTimeScore.new())
	add(stage, probe("Coin", [inject("score: TreeScore", "optional")]))
	expect_error(["TreeBonusScore", "TreeTimeScore"])


func test_withdrawing_one_of_two_equal_matches_ends_the_ambiguity():
	var bonus := TreeBonusScore.new()
	Heirloom.provide(stage, bonus)
	Heirloom.provide(stage, TreeTimeScore.new())
	var coin = add(stage, new_coin())
	expect_error(["TreeBonusScore", "TreeTimeScore"])
	Heirloom.withdraw(stage, TreeTimeScore)
	assert_same(coin.score, bonus)
