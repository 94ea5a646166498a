extends TestCase


func test_an_expected_error_is_taken_from_the_log():
	push_error("the cause and the remedy")
	assert_eq(expect_error(["cause", "remedy"]), "the cause and the remedy")
	assert_no_errors()


func test_an_expected_warning_is_taken_from_the_log():
	push_warning("careful")
	expect_warning(["careful"])


func test_a_script_error_can_be_expected_in_debug_builds():
	if debug_only():
		return
	(func(nothing): nothing.missing()).call(null)
	expect_script_error(["missing"])


func test_a_frame_runs_deferred_calls_and_deletions():
	var node := Node.new()
	stage.add_child(node)
	node.queue_free()
	stage.set_deferred("name", "Renamed")
	await frames()
	assert_false(is_instance_valid(node))
	assert_eq(stage.name, "Renamed")


func test_printed_text_can_be_read():
	print("hello")
	assert_eq(printed(), "hello\n")
