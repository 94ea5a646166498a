extends PartCase
## Entities and components that wait for each other.


func new_chest(members: Array, provided := provide("score := TreeScore.new()")):
	return probe("Chest", members + [provided])


func test_a_component_loads_before_the_entity_that_provides_for_it():
	var coin = new_coin()
	var chest = nest(new_chest([child("coin: TreeCoin")]), [coin])
	chest.on_loaded = func(): assert_same(chest.coin.score, chest.score)
	add(stage, chest)
	assert_eq(story(), ["Coin loaded", "Chest loaded"])


func test_a_pooled_entity_gives_its_component_the_value_that_it_returns_with():
	var chest = add(stage, nest(new_chest([child("coin: TreeCoin")]), [new_coin()]))
	stage.remove_child(chest)
	chest.score = TreeScore.new()
	timeline()
	add(stage, chest)
	assert_eq([story(), chest.coin.score], [["Coin loaded", "Chest loaded"], chest.score])


func test_a_null_or_manual_variable_has_the_entity_load_first():
	for provided in [provide("score: TreeScore"), provide("score := TreeScore.new()", "manual")]:
		var chest = nest(new_chest([child("coin: TreeCoin")], provided), [new_coin()])
		chest.on_loaded = func():
			chest.score = TreeScore.new()
			Heirloom.provided(chest)
		add(stage, chest)
		assert_eq(story(), ["Chest loaded", "Coin loaded"])
		chest.free()
		timeline()


func test_a_getter_that_is_read_first_may_use_the_entitys_variables():
	var provided := provide("score: TreeScore:\n\tget: return level.score")
	var chest = new_chest([child("coin: TreeCoin"), child("level: TreeLevel")], provided)
	add(stage, nest(chest, [new_coin(), new_level()]))
	assert_eq([story(), chest.coin.score], [["Coin loaded", "Chest loaded"], chest.level.score])


func test_a_value_that_the_entitys_loaded_replaces_reaches_the_component():
	var chest = nest(new_chest([child("coin: TreeCoin")]), [new_coin()])
	chest.on_loaded = func(): chest.score = TreeScore.new()
	add(stage, chest)
	assert_same(chest.coin.score, chest.score)


func test_cycles_that_overlap_and_grow_while_they_wait_settle():
	for options in ["", "manual"]:
		Heirloom.reserve(stage, "seed_value")
		var lock := compile([sibling("coin: TreeCoin")], "PartHealth")
		var members := [child("locks: Array[PartHealth]"), child("guard: PartArmor")]
		var chest = new_chest(members, provide("score := TreeScore.new()", options))
		chest.on_loaded = func(): Heirloom.provided(chest)
		var guard = probe("Guard", [inject("seed_value: int")], "PartArmor")
		add(stage, nest(chest, [new_coin(), lock.new(), guard]))
		nest(chest, [lock.new(), lock.new()])
		Heirloom.provide(stage, 1, "seed_value")
		for node in [chest] + chest.get_children():
			assert_eq(node.loads, 1, "%s %s" % [node.name, options])
		chest.free()


func test_a_cycle_loads_in_its_place_before_later_nodes_and_its_parent():
	give_score(stage)
	var health = probe("Health", [sibling("hitbox: PartHitbox")], "PartHealth")
	add(stage, nest(new_coin("Enemy"), [new_hitbox(), health, new_coin("Last")]))
	assert_eq(story(), ["Hitbox loaded", "Health loaded", "Last loaded", "Enemy loaded"])


func test_nodes_that_wait_for_one_node_load_in_tree_order_whatever_came_before():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var fan := compile([sibling("health: PartHealth")])
	for attempt in 5:
		Heirloom.reserve(stage, TreeScore)
		var enemy = spawn([probe("Health", [inject("score: TreeScore")], "PartHealth")])
		for index in 12:
			var newest = add(enemy, named(fan.new(), "Fan%d" % index))
			enemy.move_child(newest, random.randi() % enemy.get_child_count())
			if index % 3 == 2:
				enemy.get_node("Fan%d" % (index - 1)).free()
		give_score(stage)
		var fans: Array = enemy.get_children().filter(func(it): return it is not PartHealth)
		assert_eq(story().slice(1), fans.map(func(it): return "%s loaded" % it.name))
		enemy.free()
		timeline()


func test_children_that_were_sorted_before_entering_load_in_tree_order():
	var level = nest(new_level(), [new_coin("B"), new_coin("A")])
	level.move_child(level.get_node("A"), 0)
	add(stage, level)
	assert_eq(story(), ["A loaded", "B loaded"])
