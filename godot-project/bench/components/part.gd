class_name BenchPart
extends Node
## One of an entity's many components, which all use the same sibling.

@export_custom(Heirloom.SIBLING, "", 0) var target: BenchTarget


func _loaded() -> void:
	target.uses += 1
