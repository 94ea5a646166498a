extends TreeCase


func test_a_missing_provider_is_named_with_the_path_variable_key_and_remedy():
	add(stage, probe("Coin", [inject("points: TreeScore")]))
	var text := expect_error(["/root/Stage/Coin", "points", "TreeScore"])
	assert_contains(text.to_lower(), ["provide", "optional"])


func test_a_provider_that_is_not_an_ancestor_is_pointed_out():
	add(stage, nest(plain("Main"), [new_coin(), new_level("Hud")]))
	expect_error(["/root/Stage/Main/Coin", "TreeScore", "/root/Stage/Main/Hud", "not an ancestor"])


func test_a_node_that_provides_what_it_asks_for_is_told_so():
	add(stage, probe("Both", [inject("outer: TreeScore")], "TreeLevel"))
	expect_error(["/root/Stage/Both", "outer", "TreeScore", "itself"])


func test_a_misspelt_key_gets_a_suggestion():
	Heirloom.provide(stage, 2, "difficulty")
	add(stage, probe("Enemy", [inject("dificulty: int")]))
	var text := expect_error(["/root/Stage/Enemy", "dificulty"])
	assert_contains(text.to_lower(), ["did you mean `difficulty`?"])


func test_an_unrelated_key_is_not_suggested():
	Heirloom.provide(stage, 2, "difficulty")
	add(stage, probe("Enemy", [inject("gravity: int")]))
	assert_false("difficulty" in expect_error(["gravity"]))


func test_a_value_of_the_class_under_another_key_is_pointed_out():
	Heirloom.provide(stage, TreeScore.new(), "home_team")
	add(stage, new_coin())
	expect_error(["/root/Stage/Coin", "TreeScore", "home_team"])


func test_a_provided_base_class_is_pointed_out():
	give_score(stage)
	add(stage, probe("Coin", [inject("bonus: TreeBonusScore")]))
	expect_error(["/root/Stage/Coin", "TreeBonusScore", "`TreeScore`"])


func test_every_missing_variable_is_named():
	add(stage, probe("Coin", [inject("lives: int"), inject("rules: TreeRules")]))
	assert_contains("\n".join(engine_log.take_faults()), ["lives", "TreeRules"])


func test_an_error_is_logged_once_per_cause():
	var coin = add(stage, probe("Coin", [inject("lives := 0", "optional")], "TreeCoin"))
	expect_error(["TreeScore"])
	Heirloom.provide(stage, 3, "lives")
	Heirloom.provide(stage, 4, "lives")
	add(stage, plain())
	await frames(3)
	assert_eq(coin.loads, 0)


func test_a_new_cause_is_logged():
	add(stage, probe("Hud", [inject("lives: int")]))
	expect_error(["lives"])
	Heirloom.provide(stage, "three", "lives")
	expect_error(["lives", "int", "String"])


func test_a_cause_that_returns_after_a_load_is_logged_again():
	add(stage, new_coin())
	expect_error(["TreeScore"])
	give_score(stage)
	Heirloom.withdraw(stage, TreeScore)
	expect_error(["TreeScore"])


func test_an_error_names_the_path_that_the_node_has_now():
	give_score(stage)
	var coin = add(add(stage, plain()), new_coin())
	coin.get_parent().name = "Pièce à 100% {x}"
	Heirloom.withdraw(stage, TreeScore)
	expect_error([coin.get_path()])


func test_a_failed_provider_is_reported_and_its_dependents_only_wait():
	var coin = new_coin()
	add(stage, nest(probe("Level", [inject("lives: int")], "TreeLevel"), [coin]))
	expect_error(["/root/Stage/Level", "lives"])
	assert_eq(coin.loads, 0)
	Heirloom.provide(stage, 3, "lives")
	assert_eq(coin.loads, 1)


func test_the_stall_warning_comes_after_five_seconds_by_default():
	assert_eq(float(ProjectSettings.get_setting("heirloom/stall_warning_seconds", 0)), 5.0)


func test_resolution_is_silent_by_default():
	add(stage, nest(new_level(), [new_coin()])).free()
	assert_eq(printed(), "")
