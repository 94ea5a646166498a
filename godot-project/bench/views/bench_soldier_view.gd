# Heirloom view, format 1, of BenchSoldier. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name BenchSoldierView
extends HeirloomView
## A read-only view of [BenchSoldier].

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

var health: int:
	get:
		if _heirloom_target:
			return _heirloom_target.health
		return _heirloom_get(&"health")
	set(_value):
		_heirloom_set(&"health")
