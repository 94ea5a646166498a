class_name MarkedArmor
extends Node

@export_custom(Heirloom.SIBLING, "", 0) var health: MarkedHealth

var uses := 0


func _loaded() -> void:
	health.uses += 1
