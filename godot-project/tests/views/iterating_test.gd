extends "view_case.gd"


class Countdown:
	func _iter_init(cursor):
		cursor[0] = 2
		return true

	func _iter_next(cursor):
		cursor[0] -= 1
		return cursor[0] > 0

	func _iter_get(number):
		return number


class ConstCountdown:
	extends Countdown

	static func _const_methods():
		return [&"_iter_init", &"_iter_next", &"_iter_get"]


func test_a_typed_view_can_be_iterated_and_gives_views():
	var band := KeepBand.new()
	var seen: KeepBandView = Heirloom.view(band)
	for member in seen:
		hear(member)
	assert_eq(heard.size(), 2)
	assert_view_of(heard[1][0], band.units[1])


func test_loops_over_one_untyped_view_can_nest():
	var seen = Heirloom.view(ConstCountdown.new())
	for outer in seen:
		for inner in seen:
			hear(outer, inner)
	assert_eq(heard, [[2, 2], [2, 1], [1, 2], [1, 1]])


func test_iterating_is_refused_unless_its_methods_are_const():
	for number in Heirloom.view(Countdown.new()):
		hear(number)
	expect_error(["`_iter_init()`", "_const_methods()"])
	assert_eq(heard, [])


func test_the_state_of_a_loop_does_not_lead_to_the_original():
	var cursor := [null]
	Heirloom.view(KeepBand.new())._iter_init(cursor)
	assert_false(cursor[0] is Array)
