extends TreeCase
## A node that waits doesn't run, and its flags stay the game's.

const FLAGS := [
	"process",
	"physics_process",
	"process_input",
	"process_shortcut_input",
	"process_unhandled_input",
	"process_unhandled_key_input",
]


func new_ticker(node_name := "Ticker"):
	return named(TreeTicker.new(), node_name)


func waiting_ticker(parent := stage):
	Heirloom.reserve(stage, TreeScore)
	return add(parent, new_ticker())


func flags_on(node: Node) -> Array:
	return FLAGS.filter(func(flag): return node.call("is_" + flag.replace("process", "processing")))


func set_flags(node: Node, is_on: bool):
	for flag in FLAGS:
		node.call("set_" + flag, is_on)


func press_key(viewport: Viewport = tree.root):
	var event := InputEventKey.new()
	event.keycode = KEY_A
	event.pressed = true
	viewport.push_input(event)


## The callbacks that the node gets from a key and a frame of each kind.
func run(ticker: TreeTicker) -> Array:
	ticker.calls.clear()
	press_key(ticker.get_viewport())
	await tree.physics_frame
	await frames(2)
	return FLAGS.filter(func(flag): return flag in ticker.calls)


func test_a_waiting_node_runs_only_once_it_has_loaded():
	var ticker = waiting_ticker()
	assert_eq(await run(ticker), [])
	give_score(stage)
	assert_eq(await run(ticker), FLAGS)


func test_a_failed_node_does_not_run():
	var ticker = add(stage, new_ticker())
	expect_error(["TreeScore"])
	assert_eq(await run(ticker), [])
	give_score(stage)
	assert_eq(await run(ticker), FLAGS)


func test_the_game_sees_its_own_flags_during_a_wait():
	var ticker = waiting_ticker()
	var watcher = add(add(stage, new_level()), new_ticker("Watcher"))
	watcher.process_priority = -1000
	watcher.on_call = func(_flag): assert_eq(flags_on(ticker), FLAGS)
	await run(ticker)
	assert_eq([ticker.process_priority, ticker.process_mode], [0, Node.PROCESS_MODE_INHERIT])


func test_each_flag_that_is_switched_off_during_a_wait_stays_off():
	for flag in FLAGS:
		var ticker = waiting_ticker()
		await frames()
		ticker.call("set_" + flag, false)
		await frames()
		give_score(stage)
		assert_eq(await run(ticker), FLAGS.filter(func(other): return other != flag))
		ticker.free()


func test_a_flag_that_is_switched_on_during_a_wait_takes_effect_when_the_node_loads():
	Heirloom.reserve(stage, TreeScore)
	var ticker = new_ticker()
	ticker.on_ready = set_flags.bind(ticker, false)
	add(stage, ticker)
	set_flags(ticker, true)
	assert_eq(await run(ticker), [])
	give_score(stage)
	assert_eq(await run(ticker), FLAGS)


func test_a_flag_may_be_set_from_any_callback_of_another_node():
	var level = add(stage, new_level())
	var others := [add(level, new_ticker("Before")), null]
	var ticker = waiting_ticker()
	others[1] = add(add(stage, new_level("Last")), new_ticker("After"))
	for other in others:
		for is_on in [false, true]:
			other.on_call = func(_flag): set_flags(ticker, is_on)
			assert_eq(await run(ticker), [])
			assert_eq(flags_on(ticker), FLAGS if is_on else [])
		other.on_call = Callable()


func test_a_node_that_begins_to_wait_in_the_middle_of_a_pass_misses_its_turn():
	for flag in FLAGS:
		give_score(stage)
		var level = add(stage, new_level())
		var spoiler = add(level, new_ticker("Spoiler"))
		var ticker = add(stage, new_ticker())
		var child = add(add(ticker, new_level("Inner")), new_ticker("Child"))
		# Input goes to the last node first.
		stage.move_child(level, -1 if "input" in flag else 0)
		ticker.on_call = func(_flag): assert_true(ticker.active, flag)
		spoiler.on_call = func(current):
			if current == flag and ticker.active:
				Heirloom.reserve(stage, TreeScore)
				ticker.call("set_" + flag, false)
				ticker.call("set_" + flag, "physics" in flag)
		await run(ticker)
		assert_eq(child.calls, spoiler.calls, "its children go on")
		assert_eq([ticker.process_mode, child.get_parent().process_mode], [0, 0])
		spoiler.on_call = Callable()
		give_score(stage)
		assert_eq(flag in flags_on(ticker), "physics" in flag)
		ticker.free()
		level.free()


func test_a_flag_set_in_loaded_stays():
	var ticker = waiting_ticker()
	ticker.on_loaded = func(): ticker.set_process(false)
	give_score(stage)
	assert_eq(await run(ticker), FLAGS.slice(1))


func test_children_go_on():
	var child = add(add(waiting_ticker(), new_level()), new_ticker("Child"))
	assert_eq(await run(child), FLAGS)


func test_a_timer_goes_on_while_its_script_waits():
	Heirloom.reserve(stage, TreeScore)
	var members := [inject("score: TreeScore"), "func _process(_delta): push_error('runs')"]
	var timer = add(stage, probe("Clock", members, "Timer"))
	var timeouts := []
	timer.timeout.connect(timeouts.append.bind(true))
	timer.start(0.01)
	await seconds(0.1)
	assert_false(timeouts.is_empty())


func test_a_node_in_a_thread_group_of_its_own_waits_too():
	var group = add(stage, plain())
	group.process_thread_group = Node.PROCESS_THREAD_GROUP_MAIN_THREAD
	group.process_thread_group_order = 5
	var ticker = waiting_ticker(group)
	assert_eq(await run(ticker), [])
	give_score(stage)
	assert_eq(await run(ticker), FLAGS)


func test_a_node_in_another_viewport_waits_too():
	var ticker = waiting_ticker(add(stage, SubViewport.new()))
	set_flags(ticker, false)
	set_flags(ticker, true)
	assert_eq(await run(ticker), [])
	give_score(stage)
	assert_eq(await run(ticker), FLAGS)


func test_a_node_that_always_processes_waits_while_the_game_is_paused():
	var ticker = waiting_ticker()
	ticker.process_mode = Node.PROCESS_MODE_ALWAYS
	tree.paused = true
	assert_eq(await run(ticker), [])


func test_a_node_that_waits_again_stops_again():
	give_score(stage)
	var ticker = add(stage, new_ticker())
	Heirloom.reserve(stage, TreeScore)
	Heirloom.withdraw(stage, TreeScore)
	expect_error(["TreeScore"])
	Heirloom.reserve(stage, TreeScore)
	assert_eq(await run(ticker), [])
	give_score(stage)
	assert_eq(await run(ticker), FLAGS)


func test_a_node_moved_while_waiting_runs_once_it_loads():
	var ticker = waiting_ticker()
	ticker.reparent(add(stage, plain()))
	assert_eq(await run(ticker), [])
	ticker.reparent(add(stage, new_level()))
	assert_eq(await run(ticker), FLAGS)


func test_a_copy_of_a_waiting_node_runs_once_it_loads():
	var copy = named(waiting_ticker().duplicate(), "Copy")
	assert_eq(await run(add(add(stage, new_level()), copy)), FLAGS)
