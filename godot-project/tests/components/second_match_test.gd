extends PartCase
## A loaded node keeps its component when another matches too.


func test_a_loaded_node_keeps_its_component():
	var hitbox = new_hitbox()
	var enemy = spawn([hitbox, new_health("Body")])
	enemy.move_child(add(enemy, new_health("Head")), 0)
	await frames(2)
	assert_eq([hitbox.health.name, hitbox.loads, hitbox.active], [&"Body", 1, true])
	assert_contains(Heirloom.explain(hitbox), ["answered by /root/Stage/Enemy/Body"])


func test_it_takes_the_first_of_the_others_when_its_own_goes():
	var hitbox = new_hitbox()
	var enemy = nest(spawn([hitbox, new_health("Body")]), [new_health("Head"), new_health("Tail")])
	for next in ["Head", "Tail"]:
		hitbox.health.free()
		assert_same(hitbox.health, enemy.get_node(next))


func test_it_keeps_it_when_it_loads_again_or_moves_with_its_entity():
	give_score(stage)
	var hitbox = probe("Hitbox", [inject("score: TreeScore")], "PartHitbox")
	var enemy = spawn([hitbox, new_health("Body")])
	enemy.move_child(add(enemy, new_health("Head")), 0)
	give_score(stage)
	enemy.reparent(add(stage, plain()))
	assert_eq([hitbox.health.name, hitbox.loads], [&"Body", 3])


func test_a_newcomer_among_several_matches_is_an_error():
	var enemy = nest(spawn([new_hitbox(), new_health("Body")]), [new_health("Head")])
	assert_eq(add(enemy, new_hitbox("Late")).loads, 0)
	expect_error(["Late", "Body", "Head"])
