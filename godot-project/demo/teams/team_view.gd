# Heirloom view, format 1, of Team. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name TeamView
extends HeirloomView
## A read-only view of [Team].
##
## Whose arena it is. In main.tscn, a HeirloomProvider above each arena provides one, with no code.

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

var title: String:
	get:
		if _heirloom_target:
			return _heirloom_target.title
		return _heirloom_get(&"title")
	set(_value):
		_heirloom_set(&"title")

var color: Color:
	get:
		if _heirloom_target:
			return _heirloom_target.color
		return _heirloom_get(&"color")
	set(_value):
		_heirloom_set(&"color")

## The start of the names of the team's input actions, such as "ember" for "ember_left".
var actions: String:
	get:
		if _heirloom_target:
			return _heirloom_target.actions
		return _heirloom_get(&"actions")
	set(_value):
		_heirloom_set(&"actions")

## How the HUD names those keys.
var keys: String:
	get:
		if _heirloom_target:
			return _heirloom_target.keys
		return _heirloom_get(&"keys")
	set(_value):
		_heirloom_set(&"keys")
