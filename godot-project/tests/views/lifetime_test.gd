extends "view_case.gd"

static var kept_until_exit := []


class Listener:
	func hear(_amount):
		pass


# In a function of its own, since a function's temporary Callables last until it returns.
func listen_holding_the_view():
	view.ticked.connect(hear.bind(view))
	view.renamed.connect(hear.bind(view))


func object_count():
	return int(Performance.get_monitor(Performance.OBJECT_COUNT))


func test_a_view_keeps_a_ref_counted_target_until_it_is_dropped():
	var recruit := KeepUnit.new()
	var held = weakref(recruit)
	var seen = Heirloom.view(recruit)
	recruit = null
	assert_eq(seen.health, 5)
	seen = null
	assert_null(held.get_ref())


func test_a_dropped_view_is_freed_and_leaves_no_trace_on_its_target():
	var held = weakref(view)
	view = null
	assert_null(held.get_ref())
	assert_false(state.paid.has_connections())


func test_a_connection_through_a_view_does_not_keep_the_target_alive():
	var recruit := KeepUnit.new()
	Heirloom.view(recruit)
	var before = object_count()
	var held = weakref(recruit)
	Heirloom.view(recruit).hurt.connect(hear)
	recruit = null
	assert_null(held.get_ref())
	held = null
	assert_eq(object_count(), before - 1)


func test_a_connection_whose_listener_is_freed_is_let_go():
	var listener := Listener.new()
	view.leader.hurt.connect(listener.hear)
	listener = null
	unit.hurt.emit(1)
	assert_false(unit.hurt.has_connections())


func test_a_view_does_not_keep_a_freed_nodes_state_alive():
	var held = weakref(unit)
	assert_eq(view.units.size(), 1)
	unit = null
	state.free()
	assert_null(held.get_ref())


func test_freeing_the_target_releases_a_listener_that_holds_the_view():
	listen_holding_the_view()
	var held = weakref(view)
	view = null
	state.free()
	assert_null(held.get_ref())


func test_reading_an_object_whose_view_is_alive_creates_nothing():
	var leader := view.leader
	var before = object_count()
	var again := view.leader
	assert_eq(object_count(), before)
	assert_same(again, leader)


func test_making_a_view_makes_no_view_of_what_lies_behind_it():
	view = null
	var before = object_count()
	view = Heirloom.view(state)
	assert_eq(object_count(), before + 1)


func test_a_typed_read_of_a_freed_object_is_one_error_and_an_empty_value():
	state.free()
	var empty := {"gold": 0, "title": "", "leader": null, "units": [], "by_name": {}}
	for property in empty:
		assert_eq(view.get(property), empty[property])
		expect_error(["`%s`" % property, "KeepState", "freed"])


func test_an_untyped_read_of_a_freed_object_is_an_error():
	state.free()
	assert_null(view.position)
	expect_error(["`position`", "freed"])


func test_a_call_on_a_freed_object_is_one_error_and_an_empty_value():
	state.free()
	assert_eq(view.price(), 0)
	expect_error(["`price`", "freed"])
	assert_eq(view.all_units(), [])
	expect_error(["`all_units`", "freed"])
	assert_null(view.get_parent())
	expect_error(["`get_parent`", "freed"])


func test_one_can_ask_whether_the_original_still_exists():
	assert_true(Heirloom.is_view_valid(view))
	state.free()
	assert_false(Heirloom.is_view_valid(view))
	assert_false(Heirloom.is_view_valid(null))
	assert_null(Heirloom.view(state))


# The run fails if anything is logged at exit.
func test_a_view_with_a_listener_can_be_held_until_the_game_ends():
	var recruit := KeepUnit.new()
	kept_until_exit = [Heirloom.view(recruit), recruit]
	kept_until_exit[0].hurt.connect(Engine.set_max_fps)
	assert_true(recruit.hurt.has_connections())


func test_a_view_made_with_new_explains_itself():
	assert_eq(KeepUnitView.new().health, 0)
	expect_error(["`health`", "Heirloom.view()"])
