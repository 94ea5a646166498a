class_name TreeTicker
extends TreeCoin
## Counts the calls of each process and input callback.

var calls := {}
var on_call: Callable


func _process(_delta):
	_count("process")


func _physics_process(_delta):
	_count("physics_process")


func _input(_event):
	_count("process_input")


func _shortcut_input(_event):
	_count("process_shortcut_input")


func _unhandled_input(_event):
	_count("process_unhandled_input")


func _unhandled_key_input(_event):
	_count("process_unhandled_key_input")


func _count(flag: String):
	calls[flag] = calls.get(flag, 0) + 1
	if on_call.is_valid():
		on_call.call(flag)
