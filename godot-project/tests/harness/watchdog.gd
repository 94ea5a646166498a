extends RefCounted
## Kills the engine when a test never gives the main thread back, which no timer there could notice.

## A busy machine must not pass for a hang.
const PATIENCE := 3.0

var _thread := Thread.new()
var _mutex := Mutex.new()
var _test: TestCase
var _since := 0
var _stopped := false


func _init():
	if OS.has_feature("threads"):
		_thread.start(_patrol)


func watch(test: TestCase):
	_mutex.lock()
	_test = test
	_since = Time.get_ticks_msec()
	_mutex.unlock()


func stop():
	_stopped = true
	if _thread.is_started():
		_thread.wait_to_finish()


func _patrol():
	while not _stopped:
		OS.delay_msec(100)
		_mutex.lock()
		var elapsed := (Time.get_ticks_msec() - _since) / 1000.0
		var is_stuck := _test != null and elapsed > _test.timeout_seconds * PATIENCE + 1
		_mutex.unlock()
		if is_stuck:
			printerr("Hung: the test has not returned for %d seconds." % elapsed)
			OS.kill(OS.get_process_id())
