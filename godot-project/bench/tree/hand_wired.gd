extends Node2D
## The baseline: reads three values from an autoload, and uses one.

var score: BenchScore
var settings: BenchSettings
var audio: BenchAudio


func _ready() -> void:
	score = Services.score
	settings = Services.settings
	audio = Services.audio
	score.points += 1
