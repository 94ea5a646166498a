# Heirloom view, format 1, of Score. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name ScoreView
extends HeirloomView
## A read-only view of [Score].
##
## How one arena's round is going.

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

signal changed

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

## Gems collected.
var points: int:
	get:
		if _heirloom_target:
			return _heirloom_target.points
		return _heirloom_get(&"points")
	set(_value):
		_heirloom_set(&"points")

## Times that the player has died.
var falls: int:
	get:
		if _heirloom_target:
			return _heirloom_target.falls
		return _heirloom_get(&"falls")
	set(_value):
		_heirloom_set(&"falls")
