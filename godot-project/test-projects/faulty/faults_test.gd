extends TestCase
## Each `test_fails_*` fails by itself; each `test_stops_*` ruins the whole run.


func test_passes():
	assert_true(true)


func test_fails_on_unequal_values():
	assert_eq(1, 2)


func test_fails_on_values_of_different_types():
	assert_eq(1, 1.0)


func test_fails_on_a_copy():
	assert_same([1], [1])


func test_fails_on_a_missing_fragment():
	assert_contains("a cause", ["cause", "remedy"])


func test_fails_after_an_await():
	assert_true(true)
	await frames(2)
	assert_false(true)


func test_fails_without_an_assertion():
	pass


func test_fails_on_an_unexpected_error():
	assert_true(true)
	push_error("surprise")


func test_fails_on_an_unexpected_warning():
	assert_true(true)
	push_warning("surprise")


func test_fails_on_an_error_at_the_end_of_the_frame():
	assert_true(true)
	(func(): push_error("surprise")).call_deferred()


func test_fails_on_an_error_from_a_thread():
	assert_true(true)
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): push_error("far")))


func test_fails_when_the_expected_error_never_comes():
	expect_error(["never"])


func test_fails_when_the_expected_error_comes_twice():
	push_error("twice")
	push_error("twice")
	expect_error(["twice"])


func test_fails_on_a_script_error():
	assert_true(true)
	(func(nothing): nothing.missing()).call(null)


func test_fails_on_a_panic_even_if_expected():
	push_error("[panic src/lib.rs:1]\n  as the godot crate logs one")
	expect_error(["panic"])


func test_fails_on_an_orphan_node():
	assert_not_null(Node.new())


func test_fails_on_an_endless_await():
	assert_true(true)
	timeout_seconds = 0.1
	await stage.renamed


func test_stops_with_a_leak():
	var cycle := RefCounted.new()
	cycle.set_meta("itself", cycle)
	assert_true(true)


func test_stops_with_a_hang():
	timeout_seconds = 0.1
	while true:
		OS.delay_msec(50)


func test_stops_with_a_crash():
	OS.kill(OS.get_process_id())


func test_stops_with_an_early_quit():
	tree.quit()
	await frames(5)
