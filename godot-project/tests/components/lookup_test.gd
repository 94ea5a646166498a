extends PartCase

const CALLS := ["component", "components", "has_component", "ensure_component"]


func call_by_name(method: String, arguments: Array):
	return ClassDB.class_call_static.callv(["Heirloom", method] + arguments)


func test_component_gives_the_first_match_or_null():
	var shield := PartShield.new()
	var enemy = spawn([plain("PartArmor"), shield, new_health(), nest(plain(), [PartArmor.new()])])
	assert_same(Heirloom.component(enemy, PartHealth), shield)
	assert_null(Heirloom.component(enemy, PartArmor))
	assert_null(Heirloom.component(enemy, PartEnemy))


func test_components_gives_every_match_in_tree_order():
	var parts := [new_health(), PartShield.new(), new_health()]
	var enemy = spawn([parts[1], plain(), parts[2]])
	enemy.add_child(parts[0], false, Node.INTERNAL_MODE_FRONT)
	assert_eq(Heirloom.components(enemy, PartHealth), parts)
	assert_eq(Heirloom.components(enemy, PartArmor), [])


func test_has_component_says_whether_there_is_one():
	var enemy = spawn([new_health()])
	assert_true(Heirloom.has_component(enemy, PartHealth))
	assert_false(Heirloom.has_component(enemy, PartShield))


func test_a_class_can_be_native_named_or_unnamed():
	var unnamed := compile([], "Area2D")
	var area = unnamed.new()
	var enemy = spawn([new_health(), area])
	for key in [Area2D, CollisionObject2D, "Area2D", &"Node2D", unnamed]:
		assert_same(Heirloom.component(enemy, key), area, str(key))
	assert_same(Heirloom.component(enemy, "PartHealth"), enemy.get_child(0))


func test_look_ups_follow_every_change_in_and_out_of_the_tree():
	for enemy in [spawn(), new_enemy()]:
		assert_null(Heirloom.component(enemy, PartHealth))
		var first = add(enemy, new_health())
		var second = add(enemy, new_health())
		assert_same(Heirloom.component(enemy, PartHealth), first)
		enemy.move_child(second, 0)
		assert_same(Heirloom.component(enemy, PartHealth), second)
		second.free()
		assert_same(Heirloom.component(enemy, PartHealth), first)
		first.set_script(PartArmor)
		assert_null(Heirloom.component(enemy, PartHealth))
		assert_same(Heirloom.component(enemy, PartArmor), first)


func test_look_ups_follow_changes_made_in_the_pool():
	var enemy = spawn([new_health()])
	var old := Heirloom.component(enemy, PartHealth)
	stage.remove_child(enemy)
	old.free()
	var next = add(enemy, new_health())
	assert_same(Heirloom.component(enemy, PartHealth), next)
	assert_same(Heirloom.component(add(stage, enemy), PartHealth), next)


func test_a_look_up_in_enter_tree_sees_siblings_that_have_yet_to_enter():
	var first = probe("First")
	var health = new_health()
	first.on_enter = func(): assert_same(Heirloom.component(first.get_parent(), PartHealth), health)
	spawn([first, health])


func test_a_look_up_in_enter_tree_sees_the_node_that_is_entering():
	var enemy = spawn()
	var health = new_health()
	assert_false(Heirloom.has_component(enemy, PartHealth))
	health.on_enter = func(): assert_same(Heirloom.component(enemy, PartHealth), health)
	add(enemy, health)


func test_a_look_up_during_a_removal_is_not_remembered():
	var health = new_health()
	var enemy = spawn([health])
	health.on_exit = func(): Heirloom.component(enemy, PartHealth)
	health.tree_exited.connect(health.on_exit)
	health.free()
	assert_true(is_same(Heirloom.component(enemy, PartHealth), null))


func test_changing_the_array_from_components_changes_no_later_answer():
	var enemy = spawn([new_health()])
	Heirloom.components(enemy, PartHealth).clear()
	assert_eq(Heirloom.components(enemy, PartHealth).size(), 1)


func test_ensure_component_gives_the_one_that_is_there():
	var shield := PartShield.new()
	var enemy = spawn([shield])
	assert_same(Heirloom.ensure_component(enemy, PartHealth), shield)
	assert_eq(enemy.get_child_count(), 1)


func test_ensure_component_adds_one_named_after_its_class():
	var hitbox = new_hitbox()
	var enemy = spawn([hitbox])
	var health := Heirloom.ensure_component(enemy, PartHealth)
	assert_eq([health.name, health.get_parent(), hitbox.health], [&"PartHealth", enemy, health])
	assert_eq(Heirloom.ensure_component(enemy, Timer).name, "Timer")
	assert_true(Heirloom.ensure_component(enemy, "PartArmor") is PartArmor)


func test_ensure_component_picks_a_readable_name_when_the_class_name_is_taken():
	var enemy = spawn([plain("PartHealth")])
	assert_eq(Heirloom.ensure_component(enemy, PartHealth).name, "PartHealth2")


func test_an_ensured_component_is_saved_with_the_scene():
	var root = new_enemy([plain("Arm")])
	root.get_node("Arm").owner = root
	Heirloom.ensure_component(root, PartHealth)
	Heirloom.ensure_component(root.get_node("Arm"), PartArmor)
	var scene := PackedScene.new()
	scene.pack(root)
	var copy = autofree(scene.instantiate())
	assert_true(copy.has_node("PartHealth") and copy.has_node("Arm/PartArmor"))


func test_ensure_component_works_in_the_entitys_own_callbacks():
	for hook in ["on_enter", "on_ready"]:
		var hitbox = new_hitbox()
		var enemy = new_enemy([hitbox])
		enemy.set(hook, func(): Heirloom.ensure_component(enemy, PartHealth))
		add(stage, enemy)
		assert_eq(hitbox.loads, 1, hook)


func test_ensure_component_adds_just_one_while_the_parent_is_busy():
	for hook in ["on_enter", "on_ready"]:
		var hitboxes := [new_hitbox("A"), new_hitbox("B")]
		var enemy = new_enemy(hitboxes)
		var ensured := []
		for hitbox in hitboxes:
			hitbox.set(hook, func(): ensured.append(Heirloom.ensure_component(enemy, PartHealth)))
		add(stage, enemy)
		await frames(2)
		assert_eq(enemy.get_child_count(), 3, hook)
		assert_eq(ensured, [hitboxes[0].health, hitboxes[1].health], hook)


func test_a_component_ensured_on_a_busy_parent_that_is_then_freed_does_not_leak():
	var part = probe("Part")
	part.on_ready = func():
		assert_not_null(Heirloom.ensure_component(part.get_parent(), PartHealth))
	spawn([part]).free()


func test_ensure_component_refuses_an_abstract_class():
	Heirloom.ensure_component(stage, PartAbstract)
	expect_error(["PartAbstract", "abstract"])
	assert_null(Heirloom.ensure_component(stage, CanvasItem))
	expect_error(["CanvasItem", "abstract"])
	assert_eq(stage.get_child_count(), 0)


func test_ensure_component_refuses_a_class_that_is_not_a_node():
	assert_null(Heirloom.ensure_component(stage, TreeHandle))
	expect_error(["TreeHandle", "Node"])
	assert_null(Heirloom.ensure_component(stage, Gradient))
	expect_error(["Gradient", "Node"])


func test_ensure_component_refuses_a_class_whose_constructor_needs_arguments():
	assert_null(Heirloom.ensure_component(stage, PartNeedy))
	expect_error(["PartNeedy", "_init"])


func test_a_null_or_freed_node_is_refused():
	var gone := [Node.new()]
	gone[0].free()
	for method in CALLS:
		call_by_name(method, [null, PartHealth])
		expect_error([method, "null"])
		call_by_name(method, [gone[0], PartHealth])
		expect_error([method, "freed"])


func test_something_that_is_not_a_class_is_refused():
	for method in CALLS:
		for wrong in [null, 3, stage, "NoSuchClass"]:
			call_by_name(method, [stage, wrong])
			expect_error([method])
	assert_eq(stage.get_child_count(), 0)


func test_a_call_from_another_thread_is_refused():
	if needs_threads():
		return
	for method in CALLS:
		var thread := Thread.new()
		thread.start(call_by_name.bind(method, [stage, PartHealth]))
		thread.wait_to_finish()
		expect_error([method, "thread"])
