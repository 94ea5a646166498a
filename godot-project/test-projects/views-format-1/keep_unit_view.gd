# Heirloom view, format 1, of KeepUnit. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name KeepUnitView
extends HeirloomView
## A read-only view of [KeepUnit].

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

signal hurt(amount: int)

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

var title: String:
	get:
		if _heirloom_target:
			return _heirloom_target.title
		return _heirloom_get(&"title")
	set(_value):
		_heirloom_set(&"title")

var health: int:
	get:
		if _heirloom_target:
			return _heirloom_target.health
		return _heirloom_get(&"health")
	set(_value):
		_heirloom_set(&"health")

var friend: KeepUnitView:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.friend)
		return _heirloom_get(&"friend")
	set(_value):
		_heirloom_set(&"friend")


func strength(bonus: int = 1) -> int:
	return _heirloom_call(&"strength", [bonus])
