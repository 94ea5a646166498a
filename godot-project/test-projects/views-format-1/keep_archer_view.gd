# Heirloom view, format 1, of KeepArcher. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name KeepArcherView
extends KeepUnitView
## A read-only view of [KeepArcher].

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

var arrows: int:
	get:
		if _heirloom_target:
			return _heirloom_target.arrows
		return _heirloom_get(&"arrows")
	set(_value):
		_heirloom_set(&"arrows")


func can_shoot() -> bool:
	return _heirloom_call(&"can_shoot", [])
