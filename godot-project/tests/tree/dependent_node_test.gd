extends TreeCase

var heard := []


func wire(parent: Node, dependencies: Dictionary):
	var dependent = named(HeirloomDependent.new(), "Dependent")
	for property in dependencies:
		dependent.dependencies[property] = dependencies[property]
	dependent.loaded.connect(func(): heard.append("loaded"))
	dependent.unloaded.connect(func(): heard.append("unloaded"))
	dependent.failed.connect(func(message): heard.append(message))
	parent.add_child(dependent)
	return parent


func test_a_saved_scene_is_wired_without_code():
	var scene = add(stage, load("res://tree/support/without_code.tscn").instantiate())
	assert_eq(scene.get_node("Provider/Title").text, "Heirloom")


func test_it_fills_a_native_property_of_its_parent():
	Heirloom.provide(stage, "Hello", "greeting")
	var label = add(stage, wire(Label.new(), {"text": "greeting"}))
	assert_eq([label.text, heard], ["Hello", ["loaded"]])
	assert_true(Heirloom.is_loaded(label))


func test_an_empty_key_means_the_class_or_name_of_the_property():
	var score := give_score(stage)
	Heirloom.provide(stage, 3, "lives")
	var hud = probe("Hud", ["var points: TreeScore", "var lives: int"])
	add(stage, wire(hud, {"points": "", "lives": ""}))
	assert_eq([hud.points, hud.lives, hud.loads], [score, 3, 1])


func test_it_overrides_the_parents_marker_for_that_instance_only():
	var home := give_score(stage)
	var away := TreeScore.new()
	Heirloom.provide(stage, away, "away")
	var coins := [new_coin(), wire(new_coin(), {"score": "away"}), new_coin()]
	nest(stage, coins)
	assert_eq(coins.map(func(coin): return coin.score), [home, away, home])


func test_one_loaded_covers_its_entries_and_the_parents_markers():
	give_score(stage)
	Heirloom.reserve(stage, "lives")
	var coin = add(stage, wire(probe("Coin", ["var lives: int"], "TreeCoin"), {"lives": ""}))
	assert_eq([coin.score, heard], [null, []])
	Heirloom.provide(stage, 3, "lives")
	assert_eq([coin.lives, coin.loads, heard], [3, 1, ["loaded"]])


func test_its_signals_follow_the_parent():
	give_score(stage)
	var coin = add(stage, wire(new_coin(), {}))
	give_score(stage)
	stage.remove_child(coin)
	add(stage, coin)
	assert_eq(heard, ["loaded", "unloaded", "loaded", "unloaded", "loaded"])


func test_failed_carries_the_message_of_the_error():
	add(stage, wire(named(Label.new(), "Title"), {"text": "greeting"}))
	var text := expect_error(["/root/Stage/Title", "text", "greeting"])
	assert_eq(heard.size(), 1)
	assert_contains(text, heard)


func test_a_property_that_the_parent_lacks_is_an_error():
	Heirloom.provide(stage, "Hello", "greeting")
	add(stage, wire(named(Label.new(), "Title"), {"txet": "greeting"}))
	expect_error(["/root/Stage/Title", "txet"])
	assert_false("loaded" in heard)


func test_a_value_that_does_not_fit_a_native_property_is_an_error():
	Heirloom.provide(stage, 3, "greeting")
	var label = add(stage, wire(named(Label.new(), "Title"), {"text": "greeting"}))
	expect_error(["/root/Stage/Title", "text", "String", "int"])
	assert_eq(label.text, "")


func test_a_resource_fits_a_native_property():
	var texture := PlaceholderTexture2D.new()
	Heirloom.provide(stage, texture, "icon")
	assert_same(add(stage, wire(Sprite2D.new(), {"texture": "icon"})).texture, texture)


func test_it_can_be_added_to_and_removed_from_a_live_parent():
	var home := give_score(stage)
	var away := TreeScore.new()
	Heirloom.provide(stage, away, "away")
	var coin = wire(add(stage, new_coin()), {"score": "away"})
	assert_same(coin.score, away)
	coin.get_node("Dependent").free()
	assert_eq([coin.score, coin.loads], [home, 3])


func test_freeing_the_parent_does_not_load_it_with_its_own_markers():
	Heirloom.provide(stage, TreeScore.new(), "away")
	add(stage, wire(new_coin(), {"score": "away"})).free()
	assert_eq(story(), ["Coin loaded", "Coin unloaded"])


func test_two_of_them_on_one_parent_both_count():
	Heirloom.provide(stage, "Hello", "greeting")
	var label = add(
		stage, wire(wire(Label.new(), {"text": "greeting"}), {"tooltip_text": "greeting"})
	)
	assert_eq([label.text, label.tooltip_text, heard], ["Hello", "Hello", ["loaded", "loaded"]])
