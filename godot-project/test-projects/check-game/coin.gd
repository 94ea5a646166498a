extends Node

@export_custom(Heirloom.INJECT, "", 0) var score: Score
@export_custom(Heirloom.INJECT, "", 0) var worth: int


func _loaded() -> void:
	score.add(worth)
