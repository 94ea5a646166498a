extends "view_case.gd"
## A long container that is read again and again.


func before_each():
	super()
	for recruit in 20:
		state.hire(str(recruit))


## The copy, once it is being kept.
func kept(property: String):
	view.get(property)
	var copy = view.get(property)
	assert_true(is_same(view.get(property), copy), "the copy is shared")
	return copy


func test_an_array_is_not_copied_again_until_it_changes():
	var before = kept("units")
	state.units[3] = unit
	assert_view_of(view.units[3], unit)
	assert_eq(before[3].title, "2")


func test_a_change_at_any_depth_shows_at_the_next_read():
	state.anything = {"rows": [range(20), []], "names": {"a": 1, "b": 2}}
	var changes := [
		func(it): it.rows[0][19] = 0,
		func(it): it.rows[0][19] = 0.0,
		func(it): it.rows[1].append(1),
		func(it): it.rows[1].clear(),
		func(it): it.names = {"b": 2, "a": 1},
		func(it): it.names.sort(),
		func(it): it.names.a = 1.0,
		func(it): it.erase("names"),
	]
	for change in changes:
		kept("anything")
		change.call(state.anything)
		assert_eq(str(view.anything), str(state.anything))


func test_a_node_that_was_freed_is_null_at_the_next_read():
	for tower in 20:
		state.towers.append(autofree(Node.new()))
	kept("towers")
	state.towers[7].free()
	assert_null(view.towers[7])


func test_a_packed_array_is_never_shared_between_reads():
	state.anything = range(20) + [PackedByteArray()]
	for turn in 4:
		assert_eq(view.anything[20].size(), 0)
		view.anything[20].append(1)


func test_a_kept_copy_lets_go_of_its_objects_when_the_frame_ends():
	(func(): kept("units")).call()
	var held = weakref(state.units[5])
	state.units.clear()
	state.by_name.clear()
	await frames(2)
	assert_null(held.get_ref())
