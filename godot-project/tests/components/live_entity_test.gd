extends PartCase
## Components that come and go.


func new_bar():
	return probe("Bar", [sibling("all: Array[PartHealth]")])


func test_an_optional_component_comes_and_goes():
	var part = probe("Part", [sibling("armor: PartArmor", "optional")])
	var enemy = spawn([part])
	var armor = autofree(add(enemy, PartArmor.new()))
	assert_eq([part.armor, part.loads], [armor, 2])
	enemy.remove_child(armor)
	assert_eq([part.armor, part.loads], [null, 3])


func test_a_node_unloads_while_its_dying_component_is_still_valid():
	var hitbox = new_hitbox()
	var enemy = spawn([hitbox, new_health()])
	hitbox.on_unloaded = func(): assert_eq(hitbox.health.name, "Health")
	enemy.get_node("Health").free()
	assert_eq(story(), ["Hitbox loaded", "Hitbox unloaded"])
	assert_true(is_same(hitbox.health, null))


func test_a_component_replaced_within_the_frame_reports_nothing():
	var hitbox = new_hitbox()
	var enemy = spawn([hitbox, new_health()])
	hitbox.health.free()
	var next = add(enemy, new_health())
	await frames(2)
	assert_eq([hitbox.health, hitbox.loads], [next, 2])


func test_a_component_can_be_replaced_with_replace_by():
	var hitbox = new_hitbox()
	spawn([hitbox, new_health()])
	var next = new_health("Next")
	hitbox.health.replace_by(next)
	await frames(2)
	assert_eq([hitbox.health, hitbox.loads], [next, 2])


func test_a_component_queued_for_deletion_can_be_replaced_at_once():
	var hitbox = new_hitbox()
	var enemy = spawn([hitbox, new_health()])
	hitbox.health.queue_free()
	var next = add(enemy, new_health("Next"))
	await frames(2)
	assert_eq([hitbox.health, hitbox.active], [next, true])


func test_a_component_moves_from_one_entity_to_another():
	var member := sibling("health: PartHealth", "optional")
	var parts := [probe("Left", [member]), probe("Right", [member])]
	var health = new_health()
	spawn([parts[0], health])
	health.reparent(spawn([parts[1]], "Other"))
	assert_eq([parts[0].health, parts[1].health], [null, health])


func test_a_moved_node_finds_its_new_siblings_and_ancestor():
	var hitbox = probe("Hitbox", [ancestor("enemy: PartEnemy")], "PartHitbox")
	var old = spawn([hitbox, new_health()])
	var other = spawn([new_health()], "Other")
	hitbox.reparent(other)
	old.free()
	assert_eq([hitbox.health, hitbox.enemy, hitbox.loads], [other.get_child(0), other, 2])


func test_an_array_follows_additions_and_removals():
	var bar = new_bar()
	var first = new_health()
	var enemy = spawn([bar, first])
	var seen := []
	bar.on_unloaded = func(): seen.append(bar.all.size())
	var second = add(enemy, new_health())
	assert_eq(bar.all, [first, second])
	first.free()
	assert_eq([bar.all, seen], [[second], [1, 2]])
	second.free()
	assert_eq([bar.all, bar.active], [[], true])


func test_an_array_follows_a_change_of_order():
	var bar = new_bar()
	var healths := [new_health("A"), new_health("B")]
	var enemy = spawn([bar] + healths)
	enemy.move_child(healths[1], 0)
	await frames()
	assert_eq(bar.all, [healths[1], healths[0]])


func test_an_array_is_in_tree_order_after_add_sibling():
	var bar = new_bar()
	var last = new_health("Last")
	spawn([bar, last])
	var first = new_health("First")
	bar.add_sibling(first)
	await frames()
	assert_eq(bar.all, [first, last])


func test_two_nodes_never_share_an_array():
	var bars := [new_bar(), new_bar()]
	var health = new_health()
	spawn(bars + [health])
	bars[0].all.clear()
	assert_eq(bars[1].all, [health])


func test_other_children_disturb_nobody():
	var enemy = spawn([new_hitbox(), new_bar(), new_health()])
	timeline()
	var other = add(enemy, PartArmor.new())
	enemy.move_child(other, 0)
	enemy.get_node("Health").name = "Renamed"
	add(other, new_health()).free()
	other.free()
	assert_eq(story(), [])


func test_a_child_dependency_follows_the_children():
	var enemy = add(stage, probe("Enemy", [child("health: PartHealth", "optional")]))
	var health = add(enemy, new_health())
	assert_same(enemy.health, health)
	health.queue_free()
	await frames()
	assert_eq([enemy.health, enemy.loads], [null, 3])


func test_removing_one_of_two_that_need_each_other_unloads_both():
	var health = probe("Health", [sibling("hitbox: PartHitbox")], "PartHealth")
	var hitbox = new_hitbox()
	var enemy = spawn([hitbox, health])
	enemy.remove_child(health)
	assert_eq([hitbox.active, health.active], [false, false])
	add(enemy, health)
	assert_eq([hitbox.loads, health.loads], [2, 2])


func test_loaded_may_add_the_component_that_another_waits_for():
	give_score(stage)
	var coin = new_coin()
	coin.on_loaded = func(): coin.add_sibling(new_health())
	spawn([new_hitbox(), coin])
	await frames(2)
	assert_eq(story(), ["Coin loaded", "Hitbox loaded"])


func test_loaded_may_free_a_component_that_another_was_about_to_get():
	give_score(stage)
	var coin = new_coin()
	var health = new_health()
	var part = probe("Part", [sibling("health: PartHealth", "optional")])
	coin.on_loaded = func(): health.free()
	spawn([coin, part, health])
	assert_true(is_same(part.health, null))
	assert_eq(part.loads, 1)


func test_removing_a_whole_entity_only_unloads_each_node_once():
	for leave in [stage.remove_child, func(node): node.free(), func(node): node.queue_free()]:
		for health_index in 4:
			var members := [child("health: PartHealth"), child("all: Array[PartHealth]")]
			var optional = probe("Optional", [sibling("health: PartHealth", "optional")])
			var enemy = nest(
				probe("Enemy", members), [new_hitbox(), new_bar(), optional, new_health()]
			)
			enemy.move_child(enemy.get_node("Health"), health_index)
			add(stage, enemy)
			timeline()
			leave.call(enemy)
			await frames(2)
			var events := story()
			events.sort()
			assert_eq(
				events, ["Bar unloaded", "Enemy unloaded", "Hitbox unloaded", "Optional unloaded"]
			)


func test_freeing_every_child_of_an_entity_reports_nothing():
	for part in spawn([new_health(), new_hitbox()]).get_children():
		part.queue_free()
	await frames(2)
	assert_eq(story(), ["Hitbox loaded", "Hitbox unloaded"])
