extends TestCase
## The suite adds the viewed classes, from the engine tests' fixtures.

var state: KeepState
var view: KeepStateView


func before_each():
	state = autofree(KeepState.new())
	view = Heirloom.view(state)


func test_variables_are_read_and_not_written():
	state.hire("Ann")
	assert_eq([view.gold, view.phase, view.position], [10, KeepState.Phase.DAY, Vector2.ZERO])
	assert_eq(view.by_name["Ann"].health, 5)
	view.units[0].health = 0
	expect_error(["can't set `health`"])
	assert_eq(state.units[0].health, 5)


func test_methods_take_defaults_views_and_any_number_of_arguments():
	state.leader = state.hire("Ann")
	assert_eq([view.price(), view.reach(), view.sum(1, 2, 3)], [21, 11, 6])
	assert_true(view.outranks(view.leader))
	view.call("spend", 1)
	expect_error(["can't call `spend()`"])


func test_a_subclass_keeps_its_own_defaults():
	state.leader = KeepArcher.new()
	assert_true(view.leader is KeepArcherView)
	assert_eq(view.leader.strength(), 105)


func test_signals_and_awaits_give_views():
	var heard := []
	view.hired.connect(func(unit: KeepUnitView): heard.append(unit))
	state.leader = state.hire("Ann")
	(func(): heard.append(await view.scout())).call()
	state.ticked.emit()
	state.ticked.emit()
	assert_eq(heard, [view.leader, view.leader])
