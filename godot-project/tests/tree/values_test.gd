extends TreeCase


func ask(type: String, value):
	Heirloom.provide(stage, value, "wanted")
	return add(
		stage, probe("Asker", [inject("slot" + (": " + type if type else ""), "key=wanted")])
	)


func assert_refused(type: String, value, fragments: Array):
	var node = ask(type, value)
	expect_error(["/root/Stage/Asker", "slot", "wanted"] + fragments)
	assert_eq(node.loads, 0, type)
	assert_false(true if node.slot else false, "%s is untouched" % type)
	node.free()


func test_any_variant_can_be_provided():
	var values := [
		true,
		1,
		1.5,
		"a",
		Vector2.ONE,
		Vector2i.ONE,
		Rect2(1, 2, 3, 4),
		Vector3.UP,
		Transform2D.FLIP_X,
		Transform3D.FLIP_Y,
		Projection.IDENTITY,
		Color.RED,
		&"b",
		^"a/b",
		RID(),
		stage.get_name,
		stage.renamed,
		{1: 2},
		[1],
		PackedByteArray([1]),
		PackedStringArray(["a"]),
		PackedVector2Array([Vector2.ONE]),
	]
	for value in values:
		for type in [type_string(typeof(value)), ""]:
			var node = ask(type, value)
			assert_eq(node.slot, value, type)
			assert_eq(node.loads, 1, type)
			node.free()


func test_false_zero_and_empty_are_values():
	var given := [provide("a := false"), provide("b := 0"), provide('c := ""'), provide("d := []")]
	var asked := [inject("a := true"), inject("b := 1"), inject('c := "x"'), inject("d := [1]")]
	var node = add(add(stage, probe("Level", given)), probe("Hud", asked))
	assert_eq([node.a, node.b, node.c, node.d], [false, 0, "", []])


func test_a_provided_callable_is_not_called():
	var calls := []
	var callable := func(): calls.append(1)
	assert_eq(ask("Callable", callable).slot, callable)
	assert_eq(calls, [])


func test_an_int_fits_a_float():
	assert_eq(ask("float", 2).slot, 2.0)


func test_a_string_fits_a_string_name():
	assert_same(ask("StringName", "a").slot, &"a")


func test_a_string_name_fits_a_string():
	assert_same(ask("String", &"a").slot, "a")


func test_nothing_else_is_coerced():
	assert_refused("int", "12", ["int", "String"])
	assert_refused("int", 1.5, ["int", "float"])
	assert_refused("int", true, ["int", "bool"])
	assert_refused("bool", 1, ["int", "bool"])
	assert_refused("String", 1, ["int", "String"])
	assert_refused("NodePath", "a", ["NodePath", "String"])
	assert_refused("Vector2", Vector2i.ONE, ["Vector2i"])
	assert_refused("Array", PackedInt32Array([1]), ["PackedInt32Array"])
	assert_refused("PackedInt32Array", [1], ["PackedInt32Array"])


func test_an_object_of_another_class_is_an_error_naming_both():
	assert_refused("TreeScore", TreeRules.new(), ["TreeScore", "TreeRules"])
	assert_refused("TreeBonusScore", TreeScore.new(), ["TreeScore", "TreeBonusScore"])
	assert_refused("Camera2D", autofree(Timer.new()), ["Camera2D", "Timer"])
	assert_refused("TreeCamera", autofree(Camera2D.new()), ["Camera2D", "TreeCamera"])


func test_objects_and_built_in_values_do_not_fit_each_other():
	assert_refused("TreeScore", 3, ["TreeScore", "int"])
	assert_refused("int", TreeScore.new(), ["TreeScore", "int"])


func test_a_wrong_value_under_a_class_key_never_reaches_a_variable():
	Heirloom.provide(stage, TreeRules.new(), TreeScore)
	var coin = add(stage, new_coin())
	expect_error(["TreeScore", "TreeRules"])
	assert_eq(coin.loads, 0)


func test_a_mismatch_is_an_error_for_an_optional_variable_too():
	Heirloom.provide(stage, "three", "lives")
	add(stage, probe("Hud", [inject("lives: int", "optional")]))
	expect_error(["lives", "int", "String"])


func test_a_mismatch_leaves_the_other_variables_unset():
	give_score(stage)
	Heirloom.provide(stage, "three", "lives")
	var coin = add(stage, probe("Coin", [inject("score: TreeScore"), inject("lives: int")]))
	expect_error(["lives", "int", "String"])
	assert_null(coin.score)


func test_a_node_loads_once_a_mismatched_value_is_replaced():
	var node = ask("int", "three")
	expect_error(["int", "String"])
	Heirloom.provide(stage, 3, "wanted")
	assert_eq([node.slot, node.loads], [3, 1])


func test_arrays_are_shared():
	var array := [1]
	assert_same(ask("Array", array).slot, array)


func test_dictionaries_are_shared():
	var dictionary := {1: 2}
	assert_same(ask("Dictionary", dictionary).slot, dictionary)


func test_typed_containers_are_shared():
	var members := ["scores: Array[TreeScore]", "ages: Dictionary[String, int]"]
	var level = add(stage, probe("Level", members.map(provide)))
	var hud = add(level, probe("Hud", members.map(inject)))
	assert_same(hud.scores, level.scores)
	assert_same(hud.ages, level.ages)


func test_a_typed_array_fits_an_untyped_array_variable():
	var array: Array[int] = [1]
	assert_same(ask("Array", array).slot, array)


func test_a_container_that_would_have_to_be_copied_is_an_error():
	assert_refused("Array[int]", [1], ["Array[int]"])
	assert_refused(
		"Array[int]", Array(["a"], TYPE_STRING, "", null), ["Array[int]", "Array[String]"]
	)
	assert_refused(
		"Array[TreeScore]",
		Array([], TYPE_OBJECT, "RefCounted", TreeBonusScore),
		["TreeScore", "TreeBonusScore"]
	)
	assert_refused("Dictionary[String, int]", {"a": 1}, ["Dictionary[String, int]"])


func test_a_container_that_holds_itself_can_be_provided_again_and_explained():
	var array := []
	array.append(array)
	var node = ask("Array", array)
	Heirloom.provide(stage, array, "wanted")
	assert_contains(Heirloom.explain(node), ["wanted"])
	assert_true(is_same(node.slot, array))
	array.clear()
