extends Node2D
## The one node that uses the value which is replaced.

@export_custom(Heirloom.INJECT, "", 0) var wind: int

var loads := 0


func _loaded() -> void:
	loads += 1
