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


func test_a_callback_may_free_the_provider_whose_setter_is_running():
	var provider: HeirloomProvider = named(HeirloomProvider.new(), "Provider")
	provider.scope = HeirloomProvider.SCOPE_PARENT
	provider.values = {"lives": 3}
	var hud = probe("Hud", [inject("lives := 0", "optional")])
	add(stage, nest(plain("Level"), [provider, hud]))
	hud.on_loaded = func():
		if hud.lives == 5:
			hud.get_node("../Provider").free()
	var announced := []
	provider.provided.connect(announced.append.bind("provided"))
	var values: Dictionary[StringName, Variant] = {&"lives": 5}
	provider.set_values(values)
	assert_eq(hud.lives, 0)
	assert_eq(announced, [])
	await frames(2)
	assert_false(is_instance_valid(provider))


func test_a_callback_may_free_the_dependent_whose_setter_is_running():
	Heirloom.provide(stage, 3, "lives")
	Heirloom.provide(stage, 9, "cat_lives")
	var dependent: HeirloomDependent = named(HeirloomDependent.new(), "Dependent")
	dependent.dependencies = {"lives": ""}
	var hud = add(stage, nest(probe("Hud", ["var lives := 0"]), [dependent]))
	hud.on_loaded = func():
		if hud.lives == 9:
			hud.get_node("Dependent").free()
	var dependencies: Dictionary[StringName, StringName] = {&"lives": &"cat_lives"}
	dependent.set_dependencies(dependencies)
	assert_eq(hud.get_child_count(), 0)
	await frames(2)
	assert_false(is_instance_valid(dependent))


func test_a_handler_of_provided_may_free_the_level_with_its_provider():
	var provider = named(HeirloomProvider.new(), "Provider")
	var level = add(stage, nest(plain("Level"), [provider]))
	provider.provided.connect(func(): level.free())
	provider.values = {"lives": 5}
	assert_false(is_instance_valid(level))
	await frames(2)
	assert_false(is_instance_valid(provider))


func test_a_provider_that_frees_itself_when_it_first_provides_crashes_nothing():
	var provider = named(HeirloomProvider.new(), "Provider")
	provider.provided.connect(func(): provider.free())
	stage.add_child(provider)
	await frames(2)
	# Only a release build lets an object be freed from its own signal.
	assert_eq(is_instance_valid(provider), OS.is_debug_build())
	if OS.is_debug_build():
		expect_error(["locked"])
		expect_script_error(["locked"])
