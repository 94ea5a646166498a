extends PartCase
## Entities and levels with many parts.


func test_a_flock_whose_members_all_have_each_other_loads_once_in_ready_order():
	var boid := compile([sibling("flock: Array[PartHealth]")], "PartHealth")
	var boids := range(120).map(func(index): return named(boid.new(), "B%d" % index))
	spawn(boids)
	assert_eq(story(), boids.map(func(it): return "%s loaded" % it.name))
	assert_eq(boids[0].flock, boids.slice(1))


func test_a_holder_that_is_ready_first_loads_right_after_its_last_member():
	give_score(stage)
	var holder = probe("Holder", [sibling("coins: Array[TreeCoin]")])
	spawn([holder, new_coin("A"), new_coin("B"), probe("Last", [inject("score: TreeScore")])])
	assert_eq(story(), ["A loaded", "B loaded", "Holder loaded", "Last loaded"])


func test_look_ups_stay_right_as_many_children_leave_in_any_order():
	var parts := range(40).map(func(index): return new_health("H%d" % index))
	var enemy = spawn(parts)
	for step in 40:
		enemy.remove_child(parts.pop_at(step * 7 % parts.size()))
		assert_eq(Heirloom.components(enemy, PartHealth), parts)


func test_postponed_components_are_added_one_after_another():
	var added := []
	var level = plain()
	for index in 5:
		var part = probe("Part")
		var enemy = add(level, new_enemy([part], "E%d" % index))
		part.on_ready = func(): Heirloom.ensure_component(enemy, PartHealth)
		enemy.child_order_changed.connect(func(): added.append(index))
	add(stage, level)
	assert_eq(added, [0, 1, 2, 3, 4])


func test_depend_makes_a_node_that_got_its_script_late_a_component():
	var part = probe("Part", [sibling("health: PartHealth", "optional")])
	var late = plain("Late")
	spawn([part, late])
	late.set_script(PartHealth)
	Heirloom.depend(late)
	assert_same(part.health, late)
