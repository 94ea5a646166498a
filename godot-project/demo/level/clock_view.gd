# Heirloom view, format 1, of Clock. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name ClockView
extends HeirloomView
## A read-only view of [Clock].
##
## The time of one round: a countdown, and then play.

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

## Seconds until play starts.
var countdown: float:
	get:
		if _heirloom_target:
			return _heirloom_target.countdown
		return _heirloom_get(&"countdown")
	set(_value):
		_heirloom_set(&"countdown")

## Seconds of play that remain.
var remaining: float:
	get:
		if _heirloom_target:
			return _heirloom_target.remaining
		return _heirloom_get(&"remaining")
	set(_value):
		_heirloom_set(&"remaining")


func is_running() -> bool:
	return _heirloom_call(&"is_running", [])


func is_over() -> bool:
	return _heirloom_call(&"is_over", [])
