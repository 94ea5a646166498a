extends TreeCase
## No run-time state reaches a copy or a saved scene.


func saved_text(root: Node) -> String:
	var path := OS.get_temp_dir().path_join("heirloom_%d.tscn" % OS.get_process_id())
	ResourceSaver.save(pack(root), path)
	var text := FileAccess.get_file_as_string(path)
	DirAccess.remove_absolute(path)
	return text


func stored(root: Node) -> Array:
	var state := pack(root).get_state()
	var facts := [state.get_connection_count()]
	for node in state.get_node_count():
		facts.append([state.get_node_name(node), state.get_node_groups(node)])
		for property in state.get_node_property_count(node):
			facts.append(state.get_node_property_name(node, property))
	return facts


func test_a_duplicate_has_no_injected_value_until_it_loads():
	give_score(stage)
	var copy = autofree(add(stage, new_coin()).duplicate())
	assert_null(copy.score)
	assert_false(Heirloom.is_loaded(copy))
	var level = add(stage, new_level())
	assert_same(add(level, copy).score, level.score)


func test_a_duplicate_provides_its_own_variables():
	var level = add(stage, nest(new_level(), [new_coin()]))
	var copy = add(stage, level.duplicate())
	assert_same(copy.get_node("Coin").score, copy.score)
	assert_ne(copy.score, level.score)


func test_a_duplicate_has_none_of_the_values_fakes_and_defaults():
	var node = add(stage, nest(plain(), [plain("Child")]))
	Heirloom.provide(node, 1, "value")
	Heirloom.fake(node, 2, "fake")
	Heirloom.depend(node.get_child(0), {"default": 3})
	var child = add(stage, node.duplicate()).get_child(0)
	for key in ["value", "fake", "default"]:
		assert_null(Heirloom.find(child, key), key)


func test_a_running_scene_packs_as_it_did_before_it_ran():
	var level = nest(new_level(), [new_coin(), named(TreePlayer.new(), "Player")])
	var before := stored(level)
	Heirloom.provide(add(stage, level), level.get_node("Player"))
	Heirloom.fake(level, 1, "fake")
	assert_eq(stored(level), before)
	assert_eq(level.get_node("Coin").get_meta_list(), [])
	assert_eq(level.get_child_count(true), 2)


func test_a_saved_scene_holds_no_injected_value():
	give_score(stage)
	var text := saved_text(add(stage, new_coin()))
	assert_contains(text, ["coin.gd"])
	assert_false("score" in text.to_lower(), text)


## Godot saves a stored property whoever set it, and offers no hook to prevent that.
func test_a_copy_of_a_stored_property_gives_way_to_its_own_answer():
	var scene = add(stage, load("res://tree/support/without_code.tscn").instantiate())
	var copy = pack(scene).instantiate()
	copy.get_node("Provider").values = {"title": "Another"}
	assert_eq(add(stage, copy).get_node("Provider/Title").text, "Another")
