class_name MarkedHealth
extends Node

@export_custom(Heirloom.SIBLING, "", 0) var armor: MarkedArmor
@export_custom(Heirloom.SIBLING, "", 0) var effects: MarkedEffects

var uses := 0


func _loaded() -> void:
	armor.uses += 1
