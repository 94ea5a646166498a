class_name TestCase
extends RefCounted
## The base of every test file. Each `test_*` method runs on a new instance, and may await.
## A test fails if it asserts nothing, leaves an orphan node, or logs an error or a warning that it
## doesn't expect.

## An empty node in the tree, freed with everything below it after the test.
var stage: Node
var tree: SceneTree
## How long the test may await. It can be raised from inside the test.
var timeout_seconds := 20.0

var engine_log: TestLog
var failures: Array[String] = []
var assertions := 0
var skipped := false

var _to_free := []
var _old_settings := {}


func before_each():
	pass


func after_each():
	pass


func fail(message: String):
	_verify(false, message, "")


func assert_true(value, note := ""):
	_verify(is_same(value, true), "expected true, got %s" % _show(value), note)


func assert_false(value, note := ""):
	_verify(is_same(value, false), "expected false, got %s" % _show(value), note)


func assert_null(value, note := ""):
	_verify(value == null, "expected null, got %s" % _show(value), note)


func assert_not_null(value, note := ""):
	_verify(value != null, "expected a value, got null", note)


## Values of different types are never equal, except String and StringName.
func assert_eq(actual, expected, note := ""):
	_verify(
		_equal(actual, expected), "expected %s, got %s" % [_show(expected), _show(actual)], note
	)


func assert_ne(actual, other, note := ""):
	_verify(not _equal(actual, other), "expected anything but %s" % _show(other), note)


## The very same object, array or dictionary.
func assert_same(actual, expected, note := ""):
	var message := "expected the same %s, got %s" % [_show(expected), _show(actual)]
	_verify(is_same(actual, expected), message, note)


func assert_contains(text: String, fragments: Array, note := ""):
	var missing := fragments.filter(func(fragment): return not text.contains(str(fragment)))
	_verify(missing.is_empty(), "expected %s in: %s" % [missing, text], note)


## Takes from the log, and returns, one error that has been logged and contains every fragment.
func expect_error(fragments: Array) -> String:
	return _expect(Logger.ERROR_TYPE_ERROR, "an error", fragments)


func expect_warning(fragments: Array) -> String:
	return _expect(Logger.ERROR_TYPE_WARNING, "a warning", fragments)


## Only debug builds log script errors: see [method debug_only].
func expect_script_error(fragments: Array) -> String:
	return _expect(Logger.ERROR_TYPE_SCRIPT, "a script error", fragments)


## Nothing unexpected has been logged so far.
func assert_no_errors(note := ""):
	var faults := engine_log.take_faults()
	_verify(faults.is_empty(), "unexpected in the log:\n" + "\n".join(faults), note)


## What was printed since the test began, or since the last call.
func printed() -> String:
	return engine_log.take_printed()


## Start a test with `if debug_only(): return` to leave it out of release exports.
func debug_only() -> bool:
	skipped = not OS.is_debug_build()
	return skipped


## The same, for a web export that has no threads.
func needs_threads() -> bool:
	skipped = not OS.has_feature("threads")
	return skipped


## Frees the object after the test, unless it is gone by then.
func autofree(object):
	_to_free.append(object)
	return object


## Changes a project setting until the test ends.
func set_setting(setting: String, value):
	_old_settings.get_or_add(setting, ProjectSettings.get_setting(setting))
	ProjectSettings.set_setting(setting, value)


## Each frame includes its deferred calls and queued deletions.
func frames(count := 1):
	for frame in count:
		await tree.process_frame


## Waits in real time.
func seconds(duration: float):
	var end := Time.get_ticks_msec() + duration * 1000.0
	while Time.get_ticks_msec() < end:
		await tree.process_frame


## Called by the runner when the test is over.
func clean_up():
	for object in [stage, tree.current_scene] + _to_free:
		if is_instance_valid(object) and object is not RefCounted:
			object.free()
	_to_free.clear()
	for setting in _old_settings:
		ProjectSettings.set_setting(setting, _old_settings[setting])
	tree.paused = false
	Engine.time_scale = 1.0


func _expect(type: Logger.ErrorType, kind: String, fragments: Array) -> String:
	var text := engine_log.take(type, fragments)
	_verify(not text.is_empty(), "expected %s containing %s" % [kind, fragments], "")
	return text


func _verify(holds: bool, message: String, note: String):
	assertions += 1
	if not holds:
		failures.append(_caller() + message + (" (%s)" % note if note else ""))


func _caller() -> String:
	for trace in Engine.capture_script_backtraces():
		for frame in trace.get_frame_count():
			if trace.get_frame_file(frame).ends_with("_test.gd"):
				return "line %d: " % trace.get_frame_line(frame)
	return ""


func _equal(a, b) -> bool:
	var texts := [TYPE_STRING, TYPE_STRING_NAME]
	var comparable := typeof(a) == typeof(b) or (typeof(a) in texts and typeof(b) in texts)
	return a == b if comparable else (a == null and b == null)


func _show(value) -> String:
	return '"%s"' % value if value is String else str(value)
