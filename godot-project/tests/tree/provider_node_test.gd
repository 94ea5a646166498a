extends TreeCase

var rules := TreeRules.new()


func new_provider(scope := HeirloomProvider.SCOPE_SELF, node_name := "Provider"):
	var provider = named(HeirloomProvider.new(), node_name)
	provider.scope = scope
	provider.resources = Array([rules], TYPE_OBJECT, "Resource", null)
	return provider


func new_judge(options := "", node_name := "Judge"):
	return probe(node_name, [inject("rules: TreeRules", options)])


func test_a_saved_scene_provides_by_class_and_by_name():
	var scene = load("res://tree/support/without_code.tscn").instantiate()
	var members := ["rules: TreeRules", "camera: Camera2D", "lives: int", "clock"].map(inject)
	var judge = add(scene.get_node("Provider"), probe("Judge", members))
	add(stage, scene)
	assert_same(judge.rules, scene.get_node("Provider").resources[0])
	assert_eq(
		[judge.camera, judge.clock, judge.lives],
		[scene.get_node("Camera"), scene.get_node("Clock"), 3]
	)


func test_it_serves_its_descendants_by_default():
	var provider = add(stage, new_provider(autofree(HeirloomProvider.new()).scope))
	assert_same(add(provider, new_judge()).rules, rules)
	assert_null(add(stage, new_judge("optional")).rules)


func test_with_the_parent_scope_it_serves_earlier_and_later_siblings():
	var early = new_judge("", "Early")
	var late = new_judge("", "Late")
	var level = add(
		stage, nest(plain(), [early, new_provider(HeirloomProvider.SCOPE_PARENT), late])
	)
	assert_eq([early.rules, late.rules, early.loads], [rules, rules, 1])
	assert_null(Heirloom.find(level, TreeRules))


func test_with_the_parent_scope_it_serves_only_while_it_is_there():
	var outer := TreeRules.new()
	Heirloom.provide(stage, outer)
	var level = add(stage, plain())
	var judge = add(level, new_judge())
	var provider = add(level, new_provider(HeirloomProvider.SCOPE_PARENT))
	assert_same(judge.rules, rules)
	level.remove_child(provider)
	assert_same(judge.rules, outer)
	add(level, provider)
	assert_same(judge.rules, rules)
	provider.free()
	assert_same(judge.rules, outer)


func test_with_the_parent_scope_it_follows_a_move():
	var left = add(add(stage, plain("Left")), new_judge("optional"))
	var right = add(add(stage, plain("Right")), new_judge("optional"))
	add(left.get_parent(), new_provider(HeirloomProvider.SCOPE_PARENT)).reparent(right.get_parent())
	assert_eq([left.rules, right.rules], [null, rules])


func test_leaving_a_parent_keeps_what_the_parent_provides():
	var own := TreeRules.new()
	Heirloom.provide(stage, own)
	add(stage, new_provider(HeirloomProvider.SCOPE_PARENT)).free()
	assert_same(add(stage, new_judge()).rules, own)


func test_two_providers_of_one_key_on_one_parent_are_ambiguous():
	add(stage, new_provider(HeirloomProvider.SCOPE_PARENT, "First"))
	rules = TreeRules.new()
	add(stage, new_provider(HeirloomProvider.SCOPE_PARENT, "Second"))
	var judge = add(stage, new_judge())
	expect_error(["/root/Stage/Judge", "TreeRules", "First", "Second"])
	stage.get_node("First").free()
	assert_same(judge.rules, rules)


func test_freeing_a_whole_level_with_a_provider_reports_nothing():
	add(stage, nest(plain(), [new_judge(), new_provider(HeirloomProvider.SCOPE_PARENT)])).free()
	assert_eq(story(), ["Judge loaded", "Judge unloaded"])


func test_a_fallback_provider_answers_only_when_nobody_else_does():
	var provider = new_provider()
	provider.fallback = true
	var judge = add(add(stage, provider), new_judge())
	assert_same(judge.rules, rules)
	var real := TreeRules.new()
	Heirloom.provide(stage, real)
	assert_same(judge.rules, real)


func test_it_emits_provided_once_its_values_can_be_found():
	var provider = new_provider()
	var child = add(provider, plain())
	var seen := []
	provider.provided.connect(func(): seen.append(Heirloom.find(child, TreeRules)))
	add(stage, provider)
	assert_eq(seen, [rules])


func test_provided_publishes_its_new_values():
	var provider = new_provider()
	provider.values["lives"] = 1
	var hud = add(add(stage, provider), probe("Hud", [inject("lives := 0", "optional")]))
	provider.values["lives"] = 2
	Heirloom.provided(provider)
	assert_eq(hud.lives, 2)
	provider.values.erase("lives")
	Heirloom.provided(provider)
	assert_eq(hud.lives, 0)


func test_one_of_its_nodes_is_absent_once_it_leaves():
	var camera = add(stage, Camera2D.new())
	var provider = new_provider()
	provider.nodes.append(camera)
	var hud = add(add(stage, provider), probe("Hud", [inject("camera: Camera2D")]))
	camera.free()
	provider.reparent(add(stage, plain()))
	assert_eq(story(), ["Hud loaded", "Hud unloaded"])
	assert_null(hud.camera)


func test_a_resource_whose_class_identifies_nothing_is_an_error_and_the_rest_is_served():
	var provider = new_provider()
	provider.resources.push_front(Resource.new())
	var judge = add(add(stage, provider), new_judge())
	expect_error(["/root/Stage/Provider", "Resource"])
	assert_same(judge.rules, rules)


func test_an_empty_slot_is_an_error_and_the_rest_is_served():
	var provider = new_provider()
	provider.resources.push_front(null)
	var judge = add(add(stage, provider), new_judge())
	expect_error(["/root/Stage/Provider", "resources"])
	assert_same(judge.rules, rules)


func test_a_copy_provides_the_same():
	var copy = add(stage, add(stage, new_provider()).duplicate())
	assert_same(add(copy, new_judge()).rules, rules)


func test_a_fallback_for_its_parent_serves_that_parent_until_an_ancestor_answers():
	var stand_in := TreeScore.new()
	var provider = new_provider()
	provider.values["TreeScore"] = stand_in
	provider.fallback = true
	provider.scope = HeirloomProvider.SCOPE_PARENT
	var coin = add(stage, nest(new_coin(), [provider]))
	assert_same(coin.score, stand_in)
	var real := give_score(stage)
	assert_same(coin.score, real)
