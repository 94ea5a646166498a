extends "hand_wired.gd"
## Also hears that it leaves.


func _exit_tree() -> void:
	score.points += 1
