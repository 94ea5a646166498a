class_name MarkedEffects
extends Node

@export_custom(Heirloom.SIBLING, "", 0) var health: MarkedHealth
@export_custom(Heirloom.SIBLING, "", 0) var mover: MarkedMover

var uses := 0


func _loaded() -> void:
	health.uses += 1
