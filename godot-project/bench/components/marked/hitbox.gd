class_name MarkedHitbox
extends Node

@export_custom(Heirloom.SIBLING, "", 0) var health: MarkedHealth
@export_custom(Heirloom.SIBLING, "", 0) var armor: MarkedArmor

var uses := 0


func _loaded() -> void:
	health.uses += 1
