extends TreeCase
## Calls are made by name, as from untyped code, so that the compiler lets every mistake through.

var score: TreeScore
var coin


func before_each():
	super()
	score = give_score(stage)
	coin = add(stage, new_coin())


func after_each():
	assert_eq([coin.score, coin.loads, coin.active], [score, 1, true], "nothing changed")


func refuse(method: String, arguments: Array, fragments := []):
	var result = ClassDB.class_call_static.callv(["Heirloom", method] + arguments)
	expect_error([method] + fragments)
	return result


func calls_on(node) -> Dictionary:
	return {
		"provide": [node, TreeScore.new()],
		"reserve": [node, TreeScore],
		"provided": [node],
		"withdraw": [node, TreeScore],
		"depend": [node],
		"fake": [node, TreeScore.new()],
		"is_loaded": [node],
		"until_loaded": [node],
		"explain": [node],
	}


func freed():
	var node := Node.new()
	var holder := [node]
	node.free()
	return holder[0]


func test_a_null_node_is_refused():
	var calls := calls_on(null)
	for method in calls:
		refuse(method, calls[method], ["null"])


func test_a_freed_node_is_refused():
	var calls := calls_on(freed())
	calls["find"] = [freed(), TreeScore]
	calls["inject"] = [RefCounted.new(), freed()]
	for method in calls:
		refuse(method, calls[method], ["freed"])


func test_an_object_that_is_not_a_node_is_refused():
	var calls := calls_on(TreeRules.new())
	for method in calls:
		refuse(method, calls[method], ["TreeRules"])


func test_a_null_value_is_refused():
	refuse("provide", [stage, null, TreeScore], ["/root/Stage", "null"])
	refuse("fake", [stage, null, TreeScore], ["/root/Stage", "null"])
	assert_false(refuse("inject", [null, stage], ["null"]))


func test_a_freed_value_is_refused():
	refuse("provide", [stage, freed(), TreeScore], ["/root/Stage", "freed"])
	refuse("provide", [stage, freed()], ["/root/Stage", "freed"])
	refuse("fake", [stage, freed(), TreeScore], ["/root/Stage", "freed"])
	assert_false(refuse("inject", [freed(), stage], ["freed"]))


func test_a_value_that_is_not_an_object_needs_a_key():
	refuse("provide", [stage, 3], ["/root/Stage", "int", "key"])
	refuse("fake", [stage, [1]], ["/root/Stage", "Array", "key"])


func test_a_value_whose_class_identifies_nothing_needs_a_key():
	for value in [RefCounted.new(), Resource.new(), plain(), autofree(Object.new())]:
		refuse("provide", [stage, value], [value.get_class(), "key"])


func test_a_key_of_the_wrong_type_is_refused():
	for key in [3, 1.5, [], ^"a/b", TreeScore.new(), freed(), ""]:
		refuse("provide", [stage, TreeScore.new(), key], ["key"])
		refuse("fake", [stage, TreeScore.new(), key], ["key"])
		refuse("reserve", [stage, key], ["key"])
		refuse("withdraw", [stage, key], ["key"])
		assert_eq(refuse("find", [coin, key, 7], ["key"]), 7)


func test_a_null_key_is_refused_where_one_is_needed():
	for method in ["reserve", "withdraw", "find"]:
		refuse(method, [stage, null], ["key"])


func test_defaults_with_a_bad_key_are_all_refused():
	refuse("depend", [coin, {"lives": 3, 7: 1}], ["key"])
	assert_null(Heirloom.find(coin, "lives"))


func test_a_refused_call_is_reported_every_time():
	for attempt in 3:
		refuse("provide", [stage, null, "lives"], ["null"])


func test_a_call_from_another_thread_is_refused():
	if needs_threads():
		return
	var calls := calls_on(stage)
	calls["find"] = [coin, TreeScore]
	calls["inject"] = [RefCounted.new(), coin]
	for method in calls:
		var thread := Thread.new()
		thread.start(func(): ClassDB.class_call_static.callv(["Heirloom", method] + calls[method]))
		thread.wait_to_finish()
		expect_error([method, "thread"])


func test_a_direct_call_with_null_is_refused():
	var nothing: Node = null
	Heirloom.provide(nothing, TreeScore.new())
	expect_error(["provide", "null"])
	assert_false(Heirloom.is_loaded(nothing))
	expect_error(["is_loaded", "null"])


func test_provided_on_a_node_without_markers_changes_nothing():
	timeline()
	Heirloom.provided(stage)
	assert_eq([Heirloom.find(coin, TreeScore), timeline()], [score, []])
