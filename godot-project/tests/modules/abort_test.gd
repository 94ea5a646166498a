extends "module_case.gd"
## An aborted module is held by the test, so that only the host can have ended its calls.

var gate := Gate.new()
var host: HeirloomModuleHost
var kept


class Fader:
	var is_busy := false

	func fade(gate):
		is_busy = true
		await gate.opened
		is_busy = false


func start(source: String, members := {}, properties := {}):
	host = add_host(module("Slow", members.merged({"gate": gate}), source), properties)
	kept = instance("Slow")
	take_events()


func test_an_enable_goes_no_further_from_whichever_await_it_is_at():
	var source := """
func enable():
	await probe.gate.opened
	await step()
	await probe.gate.opened
	note("end")
func step():
	for turn in 2:
		await (func(): await _probe.gate.opened; note("lambda")).call()
		note("step")
"""
	for turns in 4:
		start(source)
		for turn in turns:
			gate.opened.emit()
		take_events()
		host.free()
		for turn in 4:
			gate.opened.emit()
		assert_eq(events, ["abort Slow", "stopped"])
		kept = null
		assert_all_released()


func test_nor_does_a_static_function_or_a_lambda_without_self_that_it_awaits():
	var waits := "await gate.opened; gate.set_meta(&'resumed', true)"
	for call in ["wait(probe.gate)", "(func(gate): %s).call(probe.gate)" % waits]:
		start("func enable(): await %s\nstatic func wait(gate): %s" % [call, waits])
		host.free()
		gate.opened.emit()
		assert_eq([events, gate.has_meta(&"resumed")], [["abort Slow", "stopped"], false])


func test_an_enable_that_timed_out_goes_no_further():
	start("", {"enable": gate.opened}, {"enable_timeout": 0.01})
	await until_event("failed")
	expect_error(["timed out"])
	gate.opened.emit()
	assert_eq(events, ["abort Slow", "failed"])


func test_an_enable_is_not_resumed_by_the_emission_that_aborted_it():
	gate.opened.connect(func(): host.free(), CONNECT_ONE_SHOT)
	start("", {"enable": gate.opened})
	gate.opened.emit()
	assert_eq(events, ["abort Slow", "stopped"])


func test_an_enable_that_frees_its_host_is_disabled_if_it_returns_and_aborted_if_it_awaits():
	var source := "func enable():\n\tawait probe.gate.opened\n\tget_host().free()\n"
	start(source)
	gate.opened.emit()
	assert_eq(events, ["disable Slow"])
	start(source + '\tawait probe.gate.opened\n\tnote("end")')
	gate.opened.emit()
	assert_eq(events, ["abort Slow"])
	gate.opened.emit()
	assert_eq(events, ["abort Slow"])


func test_an_enable_that_returned_on_another_thread_is_disabled():
	if needs_threads():
		return
	start("", {"enable": gate.opened})
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(gate.opened.emit))
	host.free()
	await frames(2)
	assert_eq(events, ["enabled Slow", "disable Slow", "stopped"])


func test_another_objects_coroutine_finishes():
	var fader := Fader.new()
	start('func enable():\n\tawait probe.fader.fade(probe.gate)\n\tnote("end")', {"fader": fader})
	host.free()
	gate.opened.emit()
	assert_false(fader.is_busy)
	assert_eq(events, ["abort Slow", "stopped"])


func test_a_module_that_only_its_own_lambda_holds_is_disconnected_and_freed():
	var source := """
func enable():
	var listen := func(): note("heard")
	probe.gate.opened.connect(listen)
	await probe.gate.opened
"""
	start(source)
	kept = null
	host.free()
	assert_false(gate.opened.has_connections())
	assert_all_released()


func test_a_thread_can_finish_the_method_that_it_is_in():
	if needs_threads():
		return
	var source := """
var loaded := []
func enable():
	probe.tasks.append(WorkerThreadPool.add_task(func(): probe.go.wait(); loaded.append(1)))
	await probe.gate.opened
"""
	var tasks := []
	var go := Semaphore.new()
	start(source, {"tasks": tasks, "go": go})
	host.free()
	go.post()
	WorkerThreadPool.wait_for_task_completion(tasks[0])
	assert_eq(kept.loaded, [1])


func test_a_disable_that_timed_out_goes_no_further():
	start("", {"disable": gate.opened}, {"enable_timeout": 0.01})
	await host.stop()
	expect_error(["disable() timed out"])
	gate.opened.emit()
	assert_eq(events, ["disable Slow", "stopped"])


func test_a_register_that_awaits_goes_no_further():
	start(
		'func register():\n\tprobe.kept.append(self)\n\tawait probe.gate.opened\n\tnote("end")',
		{"kept": []}
	)
	expect_error(["register() awaits"])
	gate.opened.emit()
	assert_eq(events, [])
	# The module holds the array that holds it.
	kept._probe.kept.clear()


func test_an_await_gets_the_arguments_of_its_signal():
	var source := """
signal told
func enable():
	for turn in 3:
		probe.events.append(await told)
"""
	start(source)
	for arguments in [[], [1], [1, 2]]:
		kept.told.emit.callv(arguments)
	assert_eq(events, [null, 1, [1, 2], "started"])


func test_a_wait_for_a_stop_ends_though_the_host_is_freed():
	start("", {"disable": gate.opened})
	var wait := func():
		await host.stop()
		events.append("resumed")
	wait.call()
	host.free()
	gate.opened.emit()
	assert_eq(events, ["disable Slow", "disabled Slow", "resumed"])


func test_a_module_that_awaits_its_own_host_is_an_error_and_not_a_hang():
	start("func enable(): await get_host().start()", {}, {"enable_timeout": 0.0})
	await until_event("failed")
	expect_error(["enable()", "awaits its own host"])
	start("func disable(): await get_host().stop()", {}, {"enable_timeout": 0.0})
	await host.stop()
	expect_error(["disable()", "awaits its own host"])
