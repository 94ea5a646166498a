extends TreeCase


func test_a_callback_may_free_the_provider_that_is_being_assigned():
	var provider = named(HeirloomProvider.new(), "Provider")
	provider.scope = HeirloomProvider.SCOPE_PARENT
	provider.values = {"lives": 3}
	var hud = probe("Hud", [inject("lives := 0", "optional")])
	add(stage, nest(plain("Level"), [provider, hud]))
	hud.on_loaded = func():
		if hud.lives == 5:
			hud.get_node("../Provider").free()
	provider.values = {"lives": 5}
	assert_false(is_instance_valid(provider))
	assert_eq(hud.lives, 0)


func test_a_callback_may_free_the_dependent_that_is_being_assigned():
	Heirloom.provide(stage, 3, "lives")
	Heirloom.provide(stage, 9, "cat_lives")
	var dependent = named(HeirloomDependent.new(), "Dependent")
	dependent.dependencies = {"lives": ""}
	var hud = add(stage, nest(probe("Hud", ["var lives := 0"]), [dependent]))
	hud.on_loaded = func():
		if hud.lives == 9:
			hud.get_node("Dependent").free()
	dependent.dependencies = {"lives": "cat_lives"}
	assert_false(is_instance_valid(dependent))
