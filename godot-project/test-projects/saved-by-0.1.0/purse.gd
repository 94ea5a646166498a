class_name Purse
extends RefCounted

var coins := 7


func spend():
	coins -= 1


func is_empty() -> bool:
	return coins == 0


static func _const_methods() -> Array[StringName]:
	return [&"is_empty"]
