extends TreeCase
## The rules hold for many nodes of one script under one provider, which share their look-up.

const CROWD = 24


## Adds a crowd of one script, coins unless it is given, and returns it.
func gather(parent: Node, script: GDScript = TreeCoin) -> Array:
	var crowd := []
	for number in CROWD:
		crowd.append(add(parent, named(script.new(), "Member%d" % number)))
	return crowd


func player_seekers(options := "") -> GDScript:
	return compile([inject("player: TreePlayer", options)])


func give_player(node: Node) -> TreePlayer:
	var player = add(node, named(TreePlayer.new(), "Player"))
	Heirloom.provide(node, player)
	return player


## A provider that makes a new score each time that it loads with a new `round_number`.
func new_referee():
	var referee = probe("Referee", [inject("round_number: int"), provide("score: TreeScore")])
	referee.on_loaded = func(): referee.score = TreeScore.new()
	return referee


func assert_all(crowd: Array, expected: Dictionary):
	for property in expected:
		var values := crowd.map(func(member): return member.get(property))
		assert_eq(values, crowd.map(func(_member): return expected[property]))


func test_a_crowd_that_enters_together_loads_in_ready_order():
	var level = new_level()
	var crowd := gather(level)
	add(stage, level)
	assert_eq(story(), crowd.map(func(member): return "%s loaded" % member.name))
	assert_all(crowd, {"score": level.score})


func test_a_new_value_unloads_all_before_any_loads_again():
	give_score(stage)
	var crowd := gather(stage)
	timeline()
	var next := give_score(stage)
	var unloads := crowd.map(func(member): return "%s unloaded" % member.name)
	assert_eq(story(), unloads + crowd.map(func(member): return "%s loaded" % member.name))
	assert_all(crowd, {"score": next})


func test_every_new_value_reaches_old_members_and_newcomers():
	give_score(stage)
	var crowd := gather(stage)
	give_score(stage)
	var newcomers := gather(stage)
	var last := give_score(stage)
	assert_all(crowd, {"score": last, "loads": 3})
	assert_all(newcomers, {"score": last, "loads": 2})


func test_a_value_replaced_by_a_member_reaches_those_before_and_after_it():
	var level = new_level()
	var crowd := gather(level)
	var next := TreeScore.new()
	crowd[15].on_loaded = func(): Heirloom.provide(level, next)
	add(stage, level)
	assert_all(crowd, {"score": next, "active": true})
	assert_all(crowd.slice(0, 16), {"loads": 2})
	assert_all(crowd.slice(16), {"loads": 1})


func test_the_same_value_or_another_key_disturbs_nobody():
	var score := give_score(stage)
	var crowd := gather(stage)
	Heirloom.provide(stage, score)
	Heirloom.provide(stage, 3, "lives")
	assert_all(crowd, {"loads": 1, "active": true})


func test_a_withdrawal_lets_the_farther_provider_answer():
	var farther := give_score(stage)
	var level = add(stage, new_level())
	var crowd := gather(level)
	Heirloom.withdraw(level, TreeScore)
	assert_all(crowd, {"score": farther, "loads": 2})


func test_withdrawing_the_only_answer_fails_each_member():
	give_score(stage)
	var crowd := gather(stage)
	Heirloom.withdraw(stage, TreeScore)
	for member in crowd:
		expect_error(["%s:" % member.get_path(), "TreeScore"])
	assert_all(crowd, {"score": null, "active": false})


func test_a_withdrawn_value_is_released_after_its_crowd_has_gone():
	var score = weakref(give_score(stage))
	for member in gather(stage):
		member.free()
	Heirloom.withdraw(stage, TreeScore)
	assert_null(score.get_ref())


func test_a_reservation_holds_members_and_newcomers_until_the_next_value():
	give_score(stage)
	var crowd := gather(stage)
	Heirloom.reserve(stage, TreeScore)
	crowd += gather(stage)
	assert_all(crowd, {"score": null, "active": false})
	var next := give_score(stage)
	assert_all(crowd, {"score": next, "active": true})


func test_a_nearer_provider_takes_over_only_its_own_descendants():
	var farther := give_score(stage)
	var room = add(stage, plain("Room"))
	var outside := gather(stage)
	var inside := gather(room)
	var nearer := give_score(room)
	assert_all(inside, {"score": nearer, "loads": 2})
	assert_all(outside, {"score": farther, "loads": 1})


func test_a_new_provider_takes_over_through_a_provider_of_another_key():
	give_score(stage)
	var wing = add(stage, plain("Wing"))
	var room = add(wing, plain("Room"))
	Heirloom.provide(room, 3, "lives")
	var crowd := gather(room)
	var nearer := give_score(wing)
	assert_all(crowd + gather(room), {"score": nearer, "active": true})


func test_a_fake_reaches_members_and_newcomers_below_it_and_nobody_else():
	var real := give_score(stage)
	var room = add(stage, plain("Room"))
	var outside := gather(stage)
	var inside := gather(room)
	var fake := TreeScore.new()
	Heirloom.fake(room, fake)
	assert_all(inside + gather(room), {"score": fake, "active": true})
	assert_all(outside + gather(stage), {"score": real, "loads": 1})


func test_a_fake_on_one_member_is_its_alone():
	give_score(stage)
	var crowd := gather(stage)
	var faked = crowd.pop_back()
	var fake := TreeScore.new()
	Heirloom.fake(faked, fake)
	var next := give_score(stage)
	assert_all([faked], {"score": fake, "loads": 2})
	assert_all(crowd, {"score": next, "loads": 2})


func test_a_restriction_refuses_members_and_newcomers_below_it_and_nobody_else():
	var score := give_score(stage)
	var room = add(stage, plain("Room"))
	var outside := gather(stage)
	var inside := gather(room)
	Heirloom.restrict(room, TreeScore)
	inside += gather(room)
	for member in inside:
		expect_error(["%s:" % member.get_path(), "only as a view"])
	assert_all(inside, {"score": null, "active": false})
	assert_all(outside, {"score": score, "loads": 1})


func test_a_moved_provider_takes_its_crowd_to_the_answers_of_its_new_ancestors():
	var first = add(stage, new_level("First"))
	var second = add(stage, new_level("Second"))
	var room = add(first, plain("Room"))
	Heirloom.provide(room, 3, "lives")
	var crowd := gather(room)
	room.reparent(second)
	give_score(first)
	assert_all(crowd, {"score": second.score, "loads": 2})
	var next := give_score(second)
	assert_all(crowd, {"score": next, "loads": 3})


func test_a_value_replaced_outside_the_tree_is_given_on_the_return():
	var level = add(stage, new_level())
	var crowd := gather(level)
	stage.remove_child(level)
	var next := give_score(level)
	add(stage, level)
	assert_all(crowd, {"score": next, "loads": 2})


func test_a_member_that_has_moved_no_longer_hears_its_old_provider():
	var first = add(stage, new_level("First"))
	var second = add(stage, new_level("Second"))
	var moved = gather(first).back()
	moved.reparent(second)
	give_score(first)
	assert_all([moved], {"score": second.score, "loads": 2})


func test_members_and_newcomers_wait_until_a_provided_node_returns():
	var player := give_player(stage)
	var script := player_seekers()
	var crowd := gather(stage, script)
	stage.remove_child(player)
	crowd += gather(stage, script)
	assert_all(crowd, {"player": null, "active": false})
	add(stage, player)
	assert_all(crowd, {"player": player, "active": true})


func test_an_optional_crowd_loads_again_without_a_node_that_died():
	var player := give_player(stage)
	var crowd := gather(stage, player_seekers("optional"))
	player.free()
	assert_all(crowd, {"player": null, "loads": 2, "active": true})


func test_a_crowd_waits_for_an_injected_node_that_has_yet_to_load():
	Heirloom.reserve(stage, TreeScore)
	var player = add(stage, probe("Player", [inject("score: TreeScore")], "TreePlayer"))
	Heirloom.provide(stage, player, TreePlayer)
	var crowd := gather(stage, player_seekers())
	assert_all(crowd, {"loads": 0})
	give_score(stage)
	assert_eq(story().front(), "Player loaded")
	assert_all(crowd, {"player": player, "loads": 1})


func test_a_freed_object_is_absent_for_newcomers():
	var player := TreePlayer.new()
	Heirloom.provide(stage, player)
	var script := player_seekers()
	assert_all(gather(stage, script), {"active": true})
	player.free()
	assert_all(gather(stage, script), {"active": false})


func test_a_provider_that_reloads_gives_its_crowd_the_new_value():
	Heirloom.provide(stage, 1, "round_number")
	var referee = add(stage, new_referee())
	var crowd := gather(referee)
	Heirloom.provide(stage, 2, "round_number")
	assert_all(crowd, {"score": referee.score, "loads": 2})


func test_no_member_loads_with_a_new_value_and_one_derived_from_the_old():
	Heirloom.provide(stage, 1, "round_number")
	var referee = new_referee()
	var crowd := gather(referee, compile([inject("round_number: int")], "TreeCoin"))
	add(stage, referee)
	Heirloom.provide(stage, 2, "round_number")
	assert_all(crowd, {"round_number": 2, "score": referee.score, "loads": 2})


func test_nothing_loads_again_in_a_crowd_that_leaves_with_its_provided_node():
	var room = add(stage, plain("Room"))
	var player := give_player(room)
	var crowd := gather(room, player_seekers("optional"))
	room.move_child(player, -1)
	stage.remove_child(room)
	assert_all(crowd, {"loads": 1, "active": false})
