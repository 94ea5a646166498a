extends Node
## Takes an autoload's place while the check runs, and never enters the tree.


# A module may name an autoload's method as a factory, which the check reads but never calls.
func _get(_property: StringName) -> Variant:
	return _do_nothing


func _do_nothing(..._arguments: Array) -> void:
	pass
