extends TreeCase
## `inherit` of a key that has no value yet. No farther provider may answer meanwhile.

var ship
var gun


func before_each():
	Heirloom.provide(stage, "nobody", "team")
	gun = plain("Gun")
	ship = add(stage, nest(probe("Ship", [provide("team")]), [gun]))


func shoot(member := inject("team"), from = gun):
	var bullet = probe("Bullet", [member])
	Heirloom.inherit(bullet, from)
	return add(stage, bullet)


func test_it_waits_for_the_first_value_and_keeps_that():
	var bullet = shoot()
	await frames(40)
	assert_false(bullet.active)
	assert_contains(Heirloom.explain(bullet), ["inherited", "/root/Stage/Ship has no value"])
	ship.team = "red"
	await frames(2)
	ship.team = "blue"
	await frames(2)
	ship.free()
	assert_eq([bullet.team, bullet.loads, bullet.active], ["red", 1, true])


func test_the_shooter_may_be_gone_by_then():
	var bullet = shoot()
	gun.free()
	ship.team = "red"
	await frames(2)
	assert_eq([bullet.team, bullet.loads], ["red", 1])


func test_a_shot_in_ready_waits_on_when_the_shooter_has_entered():
	var bullet = probe("Bullet", [inject("team")])
	var early_gun = probe("Gun", [])
	early_gun.on_ready = func(): Heirloom.inherit(bullet, early_gun)
	add(stage, nest(probe("Boat", [provide("team")]), [early_gun]))
	assert_false(add(stage, bullet).active)


func test_an_heir_s_heir_outlasts_it():
	var shell = shoot()
	var fragment = shoot(inject("team"), shell)
	shell.free()
	await frames(2)
	ship.team = "red"
	await frames(2)
	assert_eq([fragment.team, fragment.loads], ["red", 1])


func test_its_own_place_answers_once_the_provider_is_freed():
	var bullet = shoot()
	ship.free()
	await frames(2)
	assert_eq([bullet.team, bullet.loads], ["nobody", 1])


func test_a_dead_target_is_followed_by_the_next_and_not_by_a_farther_one():
	Heirloom.provide(stage, add(stage, plain("Decoy")), "target")
	var dead = add(stage, plain("Dead"))
	Heirloom.provide(ship, dead, "target")
	dead.free()
	var homing = shoot(inject("target"))
	var straight = shoot(inject("target", "optional"))
	await frames(2)
	assert_eq([homing.active, straight.active, straight.target], [false, true, null])
	var next = add(stage, plain("Next"))
	Heirloom.provide(ship, next, "target")
	await frames(2)
	assert_eq([homing.target, homing.loads, straight.target], [next, 1, next])


func test_what_was_withdrawn_or_inherited_anew_stays_so():
	Heirloom.provide(stage, 1, "speed")
	Heirloom.provide(ship, 2, "speed")
	var slowed = shoot(inject("speed"))
	var stray = shoot()
	var turned = shoot()
	Heirloom.withdraw(slowed, "speed")
	Heirloom.withdraw(stray, "team")
	Heirloom.inherit(turned, add(stage, plain("Neutral")))
	ship.team = "red"
	await frames(2)
	assert_eq([slowed.speed, stray.team, turned.team], [1, "nobody", "nobody"])


func test_what_the_shooter_gets_only_as_a_view_arrives_as_one():
	Heirloom.reserve(ship, TreeScore)
	Heirloom.restrict(ship, TreeScore)
	var bullet = shoot()
	var score := give_score(ship)
	await frames(2)
	assert_same(Heirloom.find(bullet, TreeScore), Heirloom.view(score))


func test_a_node_above_the_provider_never_waits_for_itself():
	var fleet = add(stage, probe("Fleet", [inject("team")]))
	var boat = add(fleet, plain("Boat"))
	Heirloom.reserve(boat, "team")
	Heirloom.inherit(fleet, add(boat, plain()))
	assert_false(fleet.active)
	Heirloom.withdraw(boat, "team")
	await frames(2)
	assert_eq([fleet.team, fleet.active], ["nobody", true])


## Makes the ship's target, with a decoy farther up.
func aim(target_name: String) -> Node:
	Heirloom.provide(stage, stage, "target")
	var target = add(stage, plain(target_name))
	Heirloom.provide(ship, target, "target")
	return target


func test_a_target_that_dies_in_flight_is_followed_by_the_next():
	var first := aim("First")
	var homing = shoot(inject("target"))
	var straight = shoot(inject("target", "optional"))
	first.free()
	await frames(3)
	assert_eq([homing.active, straight.active, straight.target], [false, true, null])
	var second := aim("Second")
	await frames(2)
	assert_eq([homing.target, homing.active, straight.target], [second, true, second])


func test_a_target_that_only_moves_is_kept():
	var first := aim("First")
	var bullet = shoot(inject("target"))
	aim("Second")
	first.reparent(ship)
	await frames(3)
	assert_eq([bullet.target, bullet.active], [first, true])


func test_its_own_place_answers_when_target_and_ship_are_gone():
	for get_rid_of in [func(node): node.free(), func(node): stage.remove_child(autofree(node))]:
		var first := aim("First")
		var bullet = shoot(inject("target"))
		get_rid_of.call(ship)
		first.free()
		await frames(2)
		assert_eq([bullet.target, bullet.active], [stage, true])
		before_each()


func test_a_ship_that_is_yet_to_be_added_is_waited_for():
	stage.remove_child(ship)
	var bullet = shoot()
	await frames(2)
	assert_false(bullet.active)
	ship.team = "red"
	add(stage, ship)
	await frames(2)
	assert_eq(bullet.team, "red")


func test_the_other_values_stay_as_they_are_when_one_arrives():
	var keys := ["armor", "damage", "range", "speed", "weight", "width"]
	for key in keys:
		Heirloom.provide(ship, 1, key)
	var bullet = probe("Bullet", keys.map(inject))
	Heirloom.inherit(bullet, gun)
	add(stage, bullet)
	ship.team = "red"
	await frames(2)
	assert_eq([Heirloom.find(bullet, "team"), bullet.loads], ["red", 1])


func test_the_next_target_is_there_for_a_first_question_and_after_a_pool():
	var first := aim("First")
	var unmarked = add(stage, plain("Unmarked"))
	Heirloom.inherit(unmarked, gun)
	var pooled = shoot(inject("target"))
	stage.remove_child(pooled)
	first.free()
	await frames(2)
	var second := aim("Second")
	await frames(2)
	assert_eq([Heirloom.find(unmarked, "target"), add(stage, pooled).target], [second, second])
	assert_true(pooled.active)


func test_a_ship_that_leaves_the_tree_is_not_waited_for():
	var bullet = shoot()
	stage.remove_child(autofree(ship))
	await frames(2)
	assert_eq(bullet.team, "nobody")


func test_with_no_target_left_the_error_tells_of_the_inherited_one():
	var target = add(stage, plain("Target"))
	Heirloom.provide(ship, target, "target")
	var bullet = shoot(inject("target"))
	stage.remove_child(autofree(ship))
	target.free()
	assert_contains(
		Heirloom.explain(bullet), ["the one that /root/Stage/Bullet was given has been"]
	)
	await frames(2)
	expect_error(["/root/Stage/Bullet", "had inherited `target`", "`optional`"])


func test_a_ship_that_was_pooled_and_reused_gives_its_old_bullets_no_new_target():
	var first := aim("First")
	var bullet = shoot(inject("target"))
	stage.remove_child(ship)
	await frames(2)
	add(stage, ship)
	aim("Second")
	await frames(2)
	assert_same(bullet.target, first)
	first.free()
	await frames(2)
	assert_same(bullet.target, stage)


func test_a_ship_that_only_moves_still_gives_the_next_target():
	var first := aim("First")
	var bullet = shoot(inject("target"))
	ship.reparent(add(stage, plain("Harbour")))
	await frames(2)
	first.free()
	var second := aim("Second")
	await frames(2)
	assert_same(bullet.target, second)
