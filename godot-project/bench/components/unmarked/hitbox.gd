class_name UnmarkedHitbox
extends HeirloomComponent

var health: UnmarkedHealth
var armor: UnmarkedArmor
var uses := 0


func _loaded() -> void:
	health.uses += 1
