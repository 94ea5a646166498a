class_name MarkedMover
extends Node

@export_custom(Heirloom.SIBLING, "", 0) var health: MarkedHealth
@export_custom(Heirloom.SIBLING, "", 0) var effects: MarkedEffects

var uses := 0


func _loaded() -> void:
	health.uses += 1
