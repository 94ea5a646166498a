class_name TreeProbe
extends Node
## Records its callbacks, runs a test's code inside them, and logs an error if `_loaded` and
## `_unloaded` fail to alternate.

signal loaded

## Such as "Coin ready", from every probe, in order.
static var events := []

var on_enter: Callable
var on_ready: Callable
var on_loaded: Callable
var on_unloaded: Callable
var on_exit: Callable

var loads := 0
## Between `_loaded` and `_unloaded`.
var active := false


func _enter_tree():
	_record("entered", on_enter)


func _ready():
	_record("ready", on_ready)


func _loaded():
	if active:
		push_error("%s got _loaded twice in a row" % name)
	active = true
	loads += 1
	_record("loaded", on_loaded)


func _unloaded():
	if not active:
		push_error("%s got _unloaded without _loaded" % name)
	active = false
	_record("unloaded", on_unloaded)


func _exit_tree():
	_record("exited", on_exit)


func _record(event: String, hook: Callable):
	events.append("%s %s" % [name, event])
	if hook.is_valid():
		hook.call()
