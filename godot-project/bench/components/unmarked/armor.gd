class_name UnmarkedArmor
extends HeirloomComponent

var health: UnmarkedHealth
var uses := 0


func _loaded() -> void:
	health.uses += 1
