class_name Score
extends RefCounted
## How one arena's round is going.

signal changed

## Gems collected.
var points := 0
## Times that the player has died.
var falls := 0


func add_point() -> void:
	points += 1
	changed.emit()


func add_fall() -> void:
	falls += 1
	changed.emit()


# Having this function makes Heirloom generate ScoreView. It lists the methods that a view may call.
static func _const_methods() -> Array[StringName]:
	return []
