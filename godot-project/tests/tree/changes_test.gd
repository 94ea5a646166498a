extends TreeCase
## What happens when answers change.


func test_a_new_value_unloads_with_the_old_and_loads_with_the_new():
	var old := give_score(stage)
	var coin = add(stage, new_coin())
	var seen := []
	coin.on_unloaded = func(): seen.append(coin.score)
	coin.on_loaded = func(): seen.append(coin.score)
	var next := give_score(stage)
	assert_eq(seen, [old, next])


func test_the_signal_is_emitted_on_every_load():
	give_score(stage)
	var coin = add(stage, new_coin())
	var heard := []
	coin.loaded.connect(func(): heard.append(coin.score))
	var scores := [give_score(stage), give_score(stage)]
	assert_eq(heard, scores)


func test_providing_the_same_value_again_disturbs_nobody():
	var score := give_score(stage)
	Heirloom.provide(stage, 3, "lives")
	var coin = add(stage, probe("Coin", [inject("lives: int")], "TreeCoin"))
	Heirloom.provide(stage, score)
	Heirloom.provide(stage, 3, "lives")
	assert_eq(coin.loads, 1)


func test_an_equal_but_distinct_array_is_a_new_value():
	Heirloom.provide(stage, [1], "items")
	var hud = add(stage, probe("Hud", [inject("items: Array")]))
	var next := [1]
	Heirloom.provide(stage, next, "items")
	assert_same(hud.items, next)


func test_an_equal_value_of_another_type_is_a_new_value():
	Heirloom.provide(stage, 1, "amount")
	var hud = add(stage, probe("Hud", [inject("amount")]))
	Heirloom.provide(stage, 1.0, "amount")
	assert_eq(hud.amount, 1.0)


func test_nobody_else_is_disturbed():
	give_score(stage)
	Heirloom.provide(stage, 3, "lives")
	nest(
		stage,
		[
			new_coin(),
			probe("Hud", [inject("lives: int")]),
			nest(new_level(), [new_coin("Shielded")])
		]
	)
	timeline()
	give_score(stage)
	assert_eq(story(), ["Coin unloaded", "Coin loaded"])


func test_a_nearer_provider_takes_over_only_its_own_descendants():
	give_score(stage)
	var middle = add(stage, new_coin("Middle"))
	var coin = add(add(middle, plain()), new_coin())
	add(stage, new_coin("Beside"))
	timeline()
	var score := give_score(middle)
	assert_eq(story(), ["Coin unloaded", "Coin loaded"])
	assert_same(coin.score, score)
	assert_same(add(coin.get_parent(), new_coin("New")).score, score)


func test_a_farther_provider_disturbs_nobody():
	var coin = add(add(stage, new_level()), new_coin())
	give_score(stage)
	Heirloom.reserve(stage, TreeScore)
	Heirloom.withdraw(stage, TreeScore)
	assert_eq(coin.loads, 1)


func test_an_exact_class_takes_over_from_a_subclass_and_gives_way_again():
	var bonus := TreeBonusScore.new()
	Heirloom.provide(stage, bonus)
	var coin = add(stage, new_coin())
	var exact := give_score(stage)
	assert_same(coin.score, exact)
	Heirloom.withdraw(stage, TreeScore)
	assert_same(coin.score, bonus)


func test_a_withdrawal_lets_the_farther_provider_answer():
	var outer := give_score(stage)
	var near = add(stage, plain())
	give_score(near)
	var coin = add(near, new_coin())
	Heirloom.withdraw(near, TreeScore)
	assert_eq([coin.score, coin.loads], [outer, 2])
	var next := give_score(stage)
	assert_same(coin.score, next)


func test_withdrawing_the_only_answer_unloads_and_fails():
	give_score(stage)
	var coin = add(stage, new_coin())
	Heirloom.withdraw(stage, TreeScore)
	expect_error(["/root/Stage/Coin", "score", "TreeScore"])
	assert_eq([coin.score, coin.active], [null, false])


func test_a_reservation_unloads_until_the_next_value():
	give_score(stage)
	var coin = add(stage, new_coin())
	Heirloom.reserve(stage, TreeScore)
	assert_eq([coin.score, coin.active], [null, false])
	var next := give_score(stage)
	assert_eq([coin.score, coin.loads], [next, 2])


func test_a_variable_with_no_answer_returns_to_its_value_before_the_first_injection():
	var hud = probe("Hud", [inject("lives := 1", "optional")])
	hud.lives = 7
	Heirloom.provide(stage, 2, "lives")
	add(stage, hud)
	Heirloom.provide(stage, 3, "lives")
	Heirloom.withdraw(stage, "lives")
	assert_eq(hud.lives, 7)


func test_a_required_variable_also_returns_to_its_first_value():
	var hud = probe("Hud", [inject("lives := 1")])
	hud.lives = 7
	Heirloom.provide(stage, 2, "lives")
	add(stage, hud)
	Heirloom.reserve(stage, "lives")
	assert_eq(hud.lives, 7)


func test_each_instance_returns_to_its_own_first_object():
	var script := compile([inject("score := TreeScore.new()", "optional")])
	var coins := [script.new(), script.new()]
	var firsts := coins.map(func(coin): return coin.score)
	give_score(stage)
	nest(stage, coins)
	Heirloom.withdraw(stage, TreeScore)
	assert_eq(coins.map(func(coin): return coin.score), firsts)


func test_a_failed_node_loads_as_soon_as_an_answer_appears():
	var middle = add(stage, plain())
	var coin = add(add(middle, plain()), new_coin())
	expect_error(["TreeScore"])
	var score := give_score(middle)
	assert_eq([coin.score, coin.loads], [score, 1])


func test_a_variable_that_the_user_overwrote_is_set_again_on_the_next_load():
	var score := give_score(stage)
	Heirloom.provide(stage, 1, "lives")
	var coin = add(stage, probe("Coin", [inject("lives: int")], "TreeCoin"))
	coin.score = null
	Heirloom.provide(stage, 2, "lives")
	assert_same(coin.score, score)
