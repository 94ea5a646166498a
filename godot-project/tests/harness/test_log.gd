class_name TestLog
extends Logger
## Keeps what the engine logs, from any thread, until a test takes it.

var _mutex := Mutex.new()
var _faults: Array[Dictionary] = []
var _printed := PackedStringArray()


## Removes and returns the oldest message of this type that has every fragment, or else "".
## A Rust panic is never handed out, so no test can expect one.
func take(type: ErrorType, fragments: Array) -> String:
	var found := ""
	_mutex.lock()
	for index in _faults.size():
		var text: String = _faults[index].text
		var has_all := fragments.all(func(fragment): return text.contains(str(fragment)))
		if _faults[index].type == type and has_all and not text.contains("[panic"):
			found = text
			_faults.remove_at(index)
			break
	_mutex.unlock()
	return found


## Removes and returns every error and warning, each with its place.
func take_faults() -> Array:
	_mutex.lock()
	var faults := _faults
	_faults = []
	_mutex.unlock()
	return faults.map(func(fault): return "%s (%s)" % [fault.text, fault.place])


## Removes and returns everything that was printed.
func take_printed() -> String:
	_mutex.lock()
	var text := "".join(_printed)
	_printed.clear()
	_mutex.unlock()
	return text


func _log_error(_function, file, line, code, rationale, _editor_notify, type, _backtraces):
	var text: String = (code + " " + rationale).strip_edges()
	_mutex.lock()
	_faults.append({"type": type, "text": text, "place": "%s:%d" % [file, line]})
	_mutex.unlock()


func _log_message(message, _error):
	_mutex.lock()
	_printed.append(message)
	_mutex.unlock()
