extends "view_case.gd"

var guard: HeirloomGuard


func before_each():
	super()
	guard = HeirloomGuard.of(state)


func test_read_is_the_view():
	assert_same(guard.read(), view)


func test_a_guard_starts_locked():
	assert_true(guard.is_locked())
	assert_null(guard.write())
	expect_error(["locked", "KeepState", "mutate()"])


func test_write_is_the_object_while_unlocked():
	guard.unlock()
	assert_same(guard.write(), state)


func test_lock_undoes_one_unlock():
	guard.unlock()
	guard.unlock()
	guard.lock()
	assert_false(guard.is_locked())
	guard.lock()
	assert_true(guard.is_locked())


func test_a_lock_too_many_is_an_error_and_is_not_counted():
	guard.lock()
	expect_error(["lock()", "unlock()"])
	guard.unlock()
	assert_false(guard.is_locked())


func test_mutate_unlocks_for_the_call_alone():
	guard.mutate(func(): guard.write().spend(1))
	assert_eq([state.gold, guard.is_locked()], [9, true])


func test_mutate_passes_the_object_to_a_callable_that_takes_it_and_returns_the_result():
	assert_eq(guard.mutate(func(original: KeepState): return original.gold), 10)


func test_mutate_can_be_nested():
	var outer = func():
		guard.mutate(func(): pass)
		return guard.is_locked()
	assert_false(guard.mutate(outer))
	assert_true(guard.is_locked())


func test_mutate_locks_again_at_the_first_await():
	var step = func():
		await state.ticked
		hear(guard.is_locked())
	guard.mutate(step)
	state.ticked.emit()
	assert_eq(heard, [[true]])


func test_mutate_locks_again_after_a_script_error():
	if debug_only():
		return
	guard.mutate(func(original): original.no_such_method())
	expect_script_error(["no_such_method"])
	assert_true(guard.is_locked())


func test_mutate_refuses_an_empty_callable():
	guard.mutate(Callable())
	expect_error(["mutate()", "empty"])


func test_the_view_of_a_guard_is_the_view_of_its_object():
	state.anything = HeirloomGuard.of(unit)
	assert_same(Heirloom.view(guard), view)
	assert_view_of(view.anything, unit)


func test_only_an_original_object_can_be_guarded():
	for refused in [[null, "null"], [3, "int"], [view, "a view"], [guard, "another guard"]]:
		assert_null(HeirloomGuard.of(refused[0]))
		expect_error(["HeirloomGuard.of()", refused[1]])


func test_writing_a_freed_object_is_an_error():
	state.free()
	guard.unlock()
	assert_null(guard.write())
	expect_error(["freed"])
