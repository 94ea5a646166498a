class_name UnmarkedMover
extends HeirloomComponent

var health: UnmarkedHealth
var effects: UnmarkedEffects
var uses := 0


func _loaded() -> void:
	health.uses += 1
