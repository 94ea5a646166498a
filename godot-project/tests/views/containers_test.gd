extends "view_case.gd"


class Counter:
	static func _const_methods():
		return [&"count"]

	func count(entries: Dictionary):
		return entries.size()


func test_a_container_is_a_read_only_copy_and_the_original_stays_writable():
	assert_eq(view.scores, [1, 2])
	assert_true(view.scores.is_read_only() and view.by_name.is_read_only())
	assert_false(state.scores.is_read_only() or state.by_name.is_read_only())


func test_nested_containers_are_read_only_copies_too():
	state.anything = {"rows": [[unit], {"deep": [1]}]}
	var rows = view.anything.rows
	assert_true([rows, rows[0], rows[1], rows[1].deep].all(func(it): return it.is_read_only()))
	assert_view_of(rows[0][0], unit)
	assert_false(state.anything.rows[1].deep.is_read_only())


func test_dictionary_keys_are_viewed():
	var key := [unit]
	state.anything = {unit: "object", key: "array"}
	var keys = view.anything.keys()
	assert_view_of(keys[0], unit)
	assert_view_of(keys[1][0], unit)
	assert_true(keys[1].is_read_only())
	assert_eq(view.anything[view.leader], "object")


func test_a_packed_array_is_a_copy_wherever_it_is():
	state.anything = [state.bytes, {"names": PackedStringArray(["a"])}]
	var typed: Array[PackedByteArray] = [state.bytes]
	view.bytes.append(3)
	view.anything[0].append(3)
	view.anything[1].names.append("b")
	Heirloom.view(typed)[0].append(3)
	assert_eq(state.anything, [PackedByteArray([1, 2]), {"names": PackedStringArray(["a"])}])


func test_typed_containers_hold_the_matching_views():
	state.posts[unit] = [unit]
	state.towers = [stage]
	var units: Array[KeepUnitView] = view.units
	var by_name: Dictionary[String, KeepUnitView] = view.by_name
	var posts: Dictionary[KeepUnitView, Array] = view.posts
	var towers: Array[HeirloomView] = view.towers
	assert_same(units.get_typed_script(), KeepUnitView)
	assert_view_of(by_name.Ada, unit)
	assert_view_of(posts[units[0]][0], unit)
	assert_view_of(towers[0], stage)


func test_a_duplicate_of_a_copy_can_be_sorted_and_still_holds_views():
	state.hire("Bo").health = 1
	var units := view.units.duplicate()
	units.sort_custom(func(a, b): return a.health < b.health)
	assert_view_of(units[1], unit)
	assert_same(state.units[0], unit)


func test_a_freed_object_in_a_container_is_null():
	var node := Node.new()
	state.towers = [node]
	node.free()
	assert_eq(view.towers, [null])


func test_a_container_that_occurs_many_times_is_copied_once():
	var doubling := [1]
	for level in 60:
		doubling = [doubling, doubling]
	var copy = Heirloom.view(doubling)
	assert_true(is_same(copy[0], copy[1]))


func test_a_container_that_holds_itself_is_cut_there_and_leaks_nothing():
	var loop := [KeepUnit.new(), {}]
	loop[1].back = loop
	var held = weakref(loop[0])
	var copy = Heirloom.view(loop)
	expect_error(["an array that holds itself"])
	assert_view_of(copy[0], loop[0])
	assert_eq(copy[1].back, [])
	loop.clear()
	copy = null
	assert_null(held.get_ref())


func test_nesting_past_the_limit_is_an_error_and_not_a_crash():
	var nested := []
	for level in 255:
		nested = [nested]
	Heirloom.view(nested)
	assert_no_errors()
	Heirloom.view([nested])
	expect_error(["nested more than 256 deep"])


func test_keys_that_hold_freed_objects_stay_apart():
	var nodes := [Node.new(), Node.new()]
	var typed: Dictionary[Node, int] = {nodes[0]: 0, nodes[1]: 1}
	var mixed := {null: 0}
	for node in nodes:
		for key in [node, [node], {"at": node}, node.get_name, node.renamed]:
			mixed[key] = mixed.size()
		node.free()
	assert_eq(Heirloom.view(typed).values(), [0, 1])
	assert_eq(Heirloom.view(mixed).values(), range(11))
	assert_false(Heirloom.view(typed).keys().any(Heirloom.is_view_valid))


func test_a_freed_key_finds_its_entry_in_the_next_read():
	var nodes := [Node.new(), Node.new()]
	state.anything = {nodes[0]: 0, nodes[1]: 1}
	var held = Heirloom.view(nodes[0])
	for node in nodes:
		node.free()
	assert_eq(view.anything.keys().map(func(key): return view.anything.get(key)), [0, 1])
	assert_eq(view.anything.get(held), 0)


func test_a_dictionary_with_freed_keys_goes_back_in_whole():
	var nodes := [Node.new(), Node.new()]
	var seen: Dictionary = Heirloom.view({nodes[0]: 0, nodes[1]: 1})
	for node in nodes:
		node.free()
	assert_eq(Heirloom.view(Counter.new()).count(seen), 2)
