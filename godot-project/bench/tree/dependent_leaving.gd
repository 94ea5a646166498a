extends "dependent.gd"
## Also hears that it unloads.


func _unloaded() -> void:
	score.points += 1
