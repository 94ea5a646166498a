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
