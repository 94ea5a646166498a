extends TreeCase
## Logging runs user code. Tracing is fixed at start, so its test is in the startup project.


class Console:
	extends Logger
	var on_error: Callable

	func _log_error(_function, _file, _line, code, _rationale, _notify, _type, _backtraces):
		if code.begins_with("Heirloom"):
			on_error.call()


var console := Console.new()


func before_each():
	super()
	OS.add_logger(console)


func after_each():
	OS.remove_logger(console)
	console.on_error = Callable()


func test_a_logger_may_change_the_tree_and_call_heirloom():
	var lines = add(stage, new_level("Lines"))
	console.on_error = func():
		assert_eq(add(lines, new_coin("Line")).loads, 1)
		assert_false(Heirloom.graph().dependents.is_empty())
	add(stage, new_coin())
	expect_error(["TreeScore"])
	Heirloom.provide(stage, null)
	expect_error(["null"])
	assert_eq(lines.get_child_count(), 2)


func test_a_logger_may_free_the_node_that_has_failed_or_mend_it():
	var coins := [new_coin("A"), new_coin("B")]
	console.on_error = once(
		func():
			coins[0].free()
			give_score(stage)
	)
	add(stage, nest(plain(), coins))
	expect_error(["/A", "TreeScore"])
	assert_eq(story(), ["B loaded"])


func test_a_logger_that_causes_an_error_for_each_lets_the_call_return():
	console.on_error = func(): stage.add_child(TreeCoin.new())
	add(stage, new_coin())
	console.on_error = func(): pass
	await frames()
	assert_eq(engine_log.take_faults().size(), stage.get_child_count())
