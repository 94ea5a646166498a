class_name UnmarkedEffects
extends HeirloomComponent

var health: UnmarkedHealth
var mover: UnmarkedMover
var uses := 0


func _loaded() -> void:
	health.uses += 1
