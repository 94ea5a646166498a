extends Node

@export_custom(Heirloom.INJECT, "", 0) var score: Score
@export_custom(Heirloom.INJECT, "key=title", 0) var caption: String


func _exit_tree() -> void:
	print("%s: %d points" % [caption, score.points])
