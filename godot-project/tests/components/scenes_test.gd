extends PartCase

const ENEMY := preload("support/enemy.tscn")
const BOSS := preload("support/boss.tscn")


func assert_wired(enemy: Node):
	assert_same(enemy.get_node("Hitbox").health, enemy.get_node("Health"))


func test_each_instance_of_a_scene_has_its_own_components():
	for copy in 3:
		assert_wired(add(stage, ENEMY.instantiate()))


func test_an_inherited_scene_mixes_its_own_components_with_its_bases():
	var boss = add(stage, BOSS.instantiate())
	assert_wired(boss)
	assert_true(boss.get_node("WeakSpot").health is PartShield)


func test_a_pooled_entity_loads_on_every_entry():
	var enemy = autofree(ENEMY.instantiate())
	for use in 3:
		assert_wired(add(stage, enemy))
		stage.remove_child(enemy)
		await frames()
	assert_eq(enemy.get_node("Hitbox").loads, 3)


func test_a_pooled_entity_keeps_its_variables_outside_the_tree():
	var enemy = autofree(add(stage, ENEMY.instantiate()))
	stage.remove_child(enemy)
	assert_wired(enemy)


func test_an_entity_changed_in_the_pool_is_wired_by_its_new_parts():
	var enemy = add(stage, ENEMY.instantiate())
	stage.remove_child(enemy)
	enemy.get_node("Health").free()
	add(enemy, new_health())
	assert_wired(add(stage, enemy))


func test_a_duplicate_is_wired_to_its_own_components():
	var copy = add(stage, ENEMY.instantiate()).duplicate()
	assert_null(copy.get_node("Hitbox").health)
	assert_wired(add(stage, copy))


func test_a_running_entity_can_be_packed():
	var copy = pack(spawn([new_hitbox(), new_health()])).instantiate()
	assert_null(copy.get_node("Hitbox").health)
	assert_wired(add(stage, copy))


func test_a_reparented_entity_stays_wired():
	var enemy = add(stage, ENEMY.instantiate())
	enemy.reparent(add(stage, plain()))
	await frames(2)
	assert_wired(enemy)
	assert_eq(story(), ["Hitbox loaded", "Hitbox unloaded", "Hitbox loaded"])


func test_an_entity_whose_root_is_replaced_stays_wired():
	var next = new_enemy([], "Next")
	spawn([new_hitbox(), new_health()]).replace_by(next)
	await frames(2)
	assert_wired(next)
	assert_true(next.get_node("Hitbox").active)
