# Heirloom view, format 1, of Purse. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name PurseView
extends HeirloomView
## A read-only view of [Purse].

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

var coins: int:
	get:
		if _heirloom_target:
			return _heirloom_target.coins
		return _heirloom_get(&"coins")
	set(_value):
		_heirloom_set(&"coins")


func is_empty() -> bool:
	return _heirloom_call(&"is_empty", [])
