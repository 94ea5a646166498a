extends TreeCase


func test_a_typed_script_can_set_and_read_a_providers_values():
	var provider := HeirloomProvider.new()
	provider.values = {"lives": 3}
	var hud = probe("Hud", [inject("lives := 0")])
	add(stage, nest(provider, [hud]))
	provider.values["lives"] = 4
	Heirloom.provided(provider)
	assert_eq(hud.lives, 4)
	provider.set_values({"lives": 5})
	assert_eq(hud.lives, 5)
	assert_true(provider.values.is_typed_key())


func test_values_whose_keys_are_not_names_are_refused_and_the_old_ones_stay():
	var provider: HeirloomProvider = autofree(HeirloomProvider.new())
	provider.values = {"lives": 3}
	provider.set_values({1: 5})
	expect_error(["Unable to convert"])
	expect_error(["`values`", "not a name"])
	assert_eq(provider.values, {&"lives": 3})
