extends Node2D
## Reads three values from an autoload each time that it enters the tree.

var score: BenchScore
var settings: BenchSettings
var audio: BenchAudio


func _enter_tree() -> void:
	score = Services.score
	settings = Services.settings
	audio = Services.audio
	score.points += 1
