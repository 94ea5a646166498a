extends CheckCase


func palette() -> String:
	ResourceSaver.save(WarmPalette.new(), folder + "palette.tres")
	return folder + "palette.tres"


func test_a_provider_node_answers_from_all_four_lists():
	var user := script(
		"user",
		[
			"@INJECT() var palette: Palette",
			"@INJECT() var enemy: Enemy",
			"@INJECT() var lives: int",
			"@INJECT(key=boss) var boss: Enemy",
		]
	)
	var provider := [
		"Main",
		"HeirloomProvider",
		"resources = [<%s>]" % palette(),
		'nodes = [NodePath("Enemy")]',
		'values = {&"lives": 3}',
		'named_nodes = {&"boss": NodePath("%Enemy")}',
	]
	main([provider, ["Enemy", "Enemy", "unique_name_in_owner = true"], ["User", user]])
	assert_clean()


func test_a_provider_node_serves_its_siblings_only_with_the_parents_scope():
	var user := script("user", ["@INJECT() var a: int", "@INJECT() var b: int"])
	var own := ["Own", "HeirloomProvider", 'values = {&"a": 1}']
	var lent := ["Lent", "HeirloomProvider", 'values = {&"b": 1}', "scope = 1"]
	main([["Main", "Node"], ["User", user], own, lent])
	assert_found([["User: `a` needs", "provided by Own"]])


func test_a_fallback_lets_a_scene_run_alone():
	var lent := ["Lent", "HeirloomProvider", 'values = {&"a": 1}', "scope = 1", "fallback = true"]
	scene("part", [["Part", script("user", ["@INJECT() var a: int"])], lent])
	assert_clean()


func test_a_providers_bad_entries_are_faults():
	var nodes := 'nodes = [NodePath("Gone"), NodePath("Plain")]'
	main([["Main", "HeirloomProvider", "resources = [null]", nodes], ["Plain", "Node"]])
	assert_found(
		[
			["entry 0 of `resources` is empty"],
			["entry 0 of `nodes` is empty"],
			["entry 1 of `nodes`", "identifies nothing"],
		]
	)


func test_a_dependent_node_asks_for_a_native_property():
	var asks := ["Label/Asks", "HeirloomDependent", 'dependencies = {&"text": &"title"}']
	main([["Main", "HeirloomProvider", 'values = {&"title": 7}'], ["Label", "Label"], asks])
	assert_found([["Label: `text` needs `title`", "`int`", "`String`"]])


func test_a_dependent_node_overrides_the_key_of_one_instance():
	var coin := scene("coin", [["Coin", "Coin"]])
	var asks := ["B/Asks", "HeirloomDependent", 'dependencies = {&"score": &"bonus"}']
	main([["Main", "Level"], ["A", coin], ["B", coin], asks])
	assert_found([["B: `score` needs `bonus`"]], [["coin.tscn"]])


func test_a_dependent_node_that_names_no_property_is_a_fault():
	main([["Main", "Label"], ["Asks", "HeirloomDependent", 'dependencies = {&"txet": &""}']])
	assert_found([["Main: ", "Did you mean `text`?"]])
