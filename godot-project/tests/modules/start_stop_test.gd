extends "module_case.gd"


class Service:
	extends Node


class Starter:
	extends Node
	var outcome

	func _ready():
		outcome = await get_child(0).start()


func test_all_register_imports_first_and_then_all_are_enabled():
	add_host(module("Game", {"IMPORTS": [module("A"), module("B")]}))
	var registered := ["register A", "register B", "register Game"]
	assert_eq(events, registered + ["enable A", "enable B", "enable Game", "started"])


func test_tree_exports_are_built_between_register_and_enable():
	var build := func():
		events.append("build")
		return 1
	add_host(serving("Game", build))
	assert_eq(events, ["register Game", "build", "enable Game", "started"])


func test_independent_modules_are_enabled_side_by_side():
	var gates := [Gate.new(), Gate.new()]
	var slow := [module("A", {"enable": gates[0].opened}), module("B", {"enable": gates[1].opened})]
	add_host(module("Game", {"IMPORTS": slow + [module("AfterB", {"IMPORTS": [slow[1]]})]}))
	assert_eq(take_events().slice(4), ["enable A", "enable B"])
	gates[1].opened.emit()
	assert_eq(take_events(), ["enabled B", "enable AfterB"])
	gates[0].opened.emit()
	assert_eq(take_events(), ["enabled A", "enable Game", "started"])


func test_a_factory_may_await_more_than_once():
	var load_slowly := func():
		await tree.process_frame
		await tree.process_frame
		return "loaded"
	var host := add_host(serving("Game", load_slowly))
	assert_false(host.is_started())
	await host.started
	assert_eq(host.request("value"), "loaded")


func test_an_await_that_ends_on_another_thread_continues_on_the_main_one():
	if needs_threads():
		return
	var gate := Gate.new()
	var on_main := []
	var note_thread := func(_it):
		on_main.append(OS.get_thread_caller_id() == OS.get_main_thread_id())
	var slow := module("Slow", {"enable": gate.opened})
	var host := add_host(module("Game", {"IMPORTS": [slow], "enable": note_thread}))
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(gate.opened.emit))
	await host.started
	assert_eq(on_main, [true])


func test_stop_disables_in_reverse_one_at_a_time_and_releases():
	var gate := Gate.new()
	var imports := [module("A"), module("B", {"disable": gate.opened})]
	var host := add_host(module("Game", {"IMPORTS": imports}))
	take_events()
	host.stop()
	assert_eq(take_events(), ["disable Game", "disable B"])
	gate.opened.emit()
	assert_eq(take_events(), ["disabled B", "disable A", "stopped"])
	assert_all_released()


func test_stop_releases_the_values():
	var host := add_host(ModGameModule)
	var score: WeakRef = weakref(host.request(ModScore))
	host.stop()
	assert_null(score.get_ref())


func test_nodes_that_the_host_made_are_freed_and_others_are_not():
	var given: Node = autofree(Node.new())
	var providers := {
		"made": {"use": Service},
		"returned": {"use": func(): return Node.new()},
		"given": {"use": given},
		"passed_on": {"use": func(node): return node, "inject": ["given"]},
		"found": {"use": func(): return stage},
	}
	var host := add_host(module("Game", {"PROVIDERS": providers, "EXPORTS": providers.keys()}))
	var nodes := providers.keys().map(host.request)
	host.stop()
	await frames(2)
	assert_eq(
		nodes.map(func(node): return is_instance_valid(node)), [false, false, true, true, true]
	)


func test_a_module_can_put_its_service_in_the_tree():
	var adopt := func(it): it.get_host().add_child(it.get_host().request("value"))
	var host := add_host(serving("Game", Service, {"enable": adopt}))
	assert_same(add_reader(host).value, host.get_child(0))


func test_a_host_starts_again_with_new_modules_and_values():
	var host := add_host(ModGameModule)
	var first: ModScore = host.request(ModScore)
	host.stop()
	host.start()
	assert_ne(host.request(ModScore), first)
	assert_eq(events, ["started", "stopped", "started"])


func test_a_start_during_a_stop_follows_it():
	var gate := Gate.new()
	var host := add_host(module("Game", {"disable": gate.opened}))
	take_events()
	host.stop()
	host.start()
	assert_eq(take_events(), ["disable Game"])
	gate.opened.emit()
	assert_eq(events, ["disabled Game", "stopped", "register Game", "enable Game", "started"])
	host.stop()
	gate.opened.emit()


func test_starting_or_stopping_twice_does_nothing_more():
	var host := add_host(module("Game"))
	host.start()
	host.stop()
	host.stop()
	assert_eq(events, ["register Game", "enable Game", "started", "disable Game", "stopped"])


func test_without_autostart_nothing_happens_until_start():
	var host := add_host(module("Game"), {"autostart": false})
	assert_eq(events, [])
	assert_true(await host.start())


func test_start_and_stop_can_be_awaited():
	var hooks := {"enable": tree.process_frame, "disable": tree.process_frame}
	var host := add_host(module("Game", hooks), {"autostart": false})
	assert_true(await host.start())
	assert_eq(events.back(), "started")
	await host.stop()
	assert_eq(events.back(), "stopped")


func test_a_start_in_ready_is_done_before_add_child_returns():
	var starter := Starter.new()
	starter.add_child(new_host(module("Game"), {"autostart": false}))
	stage.add_child(starter)
	assert_true(starter.outcome)


func test_a_new_root_module_applies_to_the_next_start():
	var host := add_host(serving("Old", 1))
	host.root_module = serving("New", 2)
	assert_eq(host.request("value"), 1)
	host.stop()
	host.start()
	assert_eq(host.request("value"), 2)


func test_a_host_outside_the_tree_cannot_start():
	assert_false(new_host(module("Game")).start())
	expect_error(["start()", "outside the tree"])


func test_request_answers_tree_exports_and_root_exports_inside_enable():
	var seen := []
	var look := func(it): seen.assign(["value", "own"].map(it.get_host().request))
	var imports := [module("First", {"enable": look}), serving("Second", 1)]
	add_host(
		module("Game", {"IMPORTS": imports, "PROVIDERS": {"own": {"use": 2}}, "EXPORTS": ["own"]})
	)
	assert_eq(seen, [1, 2])


func test_request_explains_a_key_that_it_does_not_answer():
	var host := add_host(ModGameModule)
	assert_null(host.request(ModSettings))
	expect_error(["/root/Stage/Host", "`ModSettings`", "TREE_EXPORTS of ModSettingsModule"])
	assert_null(host.request("score"))
	expect_error(["Did you mean `scores`?"])
	assert_null(host.request(3))
	expect_error(["bad key"])
	host.stop()
	assert_null(host.request(ModScore))
	expect_error(["not running"])


func test_bad_settings_are_refused():
	var host := new_host(null, {"scope": 5, "enable_timeout": -1.0})
	expect_error(["`scope`"])
	expect_error(["`enable_timeout`"])
	assert_eq([host.scope, host.enable_timeout, host.autostart], [0, 90.0, true])


func test_calls_from_another_thread_are_refused():
	if needs_threads():
		return
	var host := add_host(module("Game"))
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(host.stop))
	expect_error(["stop", "thread"])
	assert_true(host.is_started())


func test_a_chain_of_ten_thousand_providers_is_built_and_released():
	var link := GDScript.new()
	link.source_code = "var previous\nfunc _init(given): previous = given"
	link.reload()
	var providers := {"0": {"use": 0}, "value": {"use_existing": "10000"}}
	for i in 10000:
		providers[str(i + 1)] = {"use": link, "inject": [str(i)]}
	var host := add_host(serving("Game", 0, {"PROVIDERS": providers}))
	var last: WeakRef = weakref(host.request("value"))
	host.stop()
	assert_null(last.get_ref())


func test_explain_shows_each_state_start_time_and_debug_plugin():
	var gate := Gate.new()
	var plug := func(it): it.register_debug_plugin("mixer", func(): return {"voices": 3})
	var imports := [module("Audio", {"register": plug}), module("Save", {"enable": gate.opened})]
	var host := add_host(module("Game", {"IMPORTS": imports}))
	var fragments := [
		"starting", "Audio.gd: enabled, started in ", "Save.gd: enabling", "Game.gd: registered"
	]
	assert_contains(Heirloom.explain(host), fragments + ['mixer: { "voices": 3 }'])
	await seconds(0.03)
	gate.opened.emit()
	var milliseconds := (
		Heirloom.explain(host).get_slice("Save.gd: enabled, started in ", 1).to_float()
	)
	assert_true(milliseconds >= 25.0)


func test_a_debug_plugin_that_holds_its_module_is_released_with_it():
	var plug := func(it): it.register_debug_plugin("self", func(): return {"module": it})
	add_host(module("Game", {"register": plug})).stop()
	assert_all_released()


func test_a_debug_plugin_must_be_callable_and_give_a_dictionary():
	var host := add_host(module("Game"))
	instance("Game").register_debug_plugin("none", Callable())
	expect_error(["Game", "`none`"])
	instance("Game").register_debug_plugin("number", func(): return 1)
	assert_contains(Heirloom.explain(host), ["number", "return a Dictionary"])
