extends Node2D
## Injects three values, and uses one.

@export_custom(Heirloom.INJECT, "", 0) var score: BenchScore
@export_custom(Heirloom.INJECT, "", 0) var settings: BenchSettings
@export_custom(Heirloom.INJECT, "", 0) var audio: BenchAudio


func _loaded() -> void:
	score.points += 1
