class_name UnmarkedHealth
extends HeirloomComponent

var armor: UnmarkedArmor
var effects: UnmarkedEffects
var uses := 0


func _loaded() -> void:
	armor.uses += 1
