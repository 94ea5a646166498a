extends Node
## Takes an autoload's place while the check runs, and never enters the tree.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")


# A module may name an autoload's method as a factory, which the check reads but never calls.
func _get(_property: StringName) -> Variant:
	return _do_nothing


func _do_nothing(..._arguments: Array) -> void:
	pass
