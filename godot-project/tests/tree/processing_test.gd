extends TreeCase

const BUSY := [
	"var frames := 0",
	"func _process(_delta): frames += 1",
	"func _physics_process(_delta): frames += 1",
	"func _input(_event): pass",
	"func _shortcut_input(_event): pass",
	"func _unhandled_input(_event): pass",
	"func _unhandled_key_input(_event): pass",
]
const ON := [true, true, true, true, true, true]
const OFF := [false, false, false, false, false, false]


func flags(node: Node) -> Array:
	return [
		node.is_processing(),
		node.is_physics_processing(),
		node.is_processing_input(),
		node.is_processing_shortcut_input(),
		node.is_processing_unhandled_input(),
		node.is_processing_unhandled_key_input(),
	]


func busy_coin():
	return probe("Coin", BUSY, "TreeCoin")


func test_a_waiting_node_does_not_process():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, busy_coin())
	assert_eq(flags(coin), OFF)
	await frames(3)
	assert_eq(coin.frames, 0)


func test_a_failed_node_does_not_process():
	var coin = add(stage, busy_coin())
	expect_error(["TreeScore"])
	assert_eq(flags(coin), OFF)
	give_score(stage)
	assert_eq(flags(coin), ON)


func test_flags_are_put_back_just_before_loaded():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, busy_coin())
	coin.on_loaded = func(): assert_eq(flags(coin), ON)
	give_score(stage)


func test_a_flag_set_in_loaded_stays():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, busy_coin())
	coin.on_loaded = func(): coin.set_process(false)
	give_score(stage)
	assert_eq([coin.is_processing(), coin.is_physics_processing()], [false, true])


func test_a_flag_that_was_off_stays_off():
	Heirloom.reserve(stage, TreeScore)
	var coin = busy_coin()
	coin.on_ready = func(): coin.set_physics_process(false)
	add(stage, coin)
	give_score(stage)
	assert_eq([coin.is_processing(), coin.is_physics_processing()], [true, false])


func test_children_and_internal_processing_go_on():
	Heirloom.reserve(stage, TreeScore)
	var timer = add(stage, probe("Clock", [inject("score: TreeScore")], "Timer"))
	var child = add(timer, probe("Child", BUSY))
	timer.start()
	assert_true(timer.is_processing_internal())
	assert_eq([flags(child), timer.process_mode], [ON, Node.PROCESS_MODE_INHERIT])


func test_a_node_that_waits_again_stops_again():
	give_score(stage)
	var coin = add(stage, busy_coin())
	Heirloom.reserve(stage, TreeScore)
	assert_eq(flags(coin), OFF)
	give_score(stage)
	assert_eq(flags(coin), ON)


func test_flags_survive_waiting_then_failing_then_waiting():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, busy_coin())
	Heirloom.withdraw(stage, TreeScore)
	expect_error(["TreeScore"])
	Heirloom.reserve(stage, TreeScore)
	give_score(stage)
	assert_eq(flags(coin), ON)


func test_a_node_moved_while_waiting_processes_once_it_loads():
	Heirloom.reserve(stage, TreeScore)
	var coin = add(stage, busy_coin())
	coin.reparent(add(stage, plain()))
	assert_eq(flags(coin), OFF)
	coin.reparent(add(stage, new_level()))
	assert_eq(flags(coin), ON)


func test_unloaded_may_switch_processing_on_as_its_node_is_freed():
	give_score(stage)
	var coin = add(stage, busy_coin())
	coin.set_process(false)
	coin.on_unloaded = func(): coin.set_process(true)
	coin.free()
	await frames(2)
	assert_no_errors()


func test_a_copy_of_a_waiting_node_processes_once_it_loads():
	Heirloom.reserve(stage, TreeScore)
	var copy = add(stage, named(preload("support/busy_coin.gd").new(), "Coin")).duplicate()
	assert_true(add(add(stage, new_level()), copy).is_processing())
