extends Node2D
## The least that injection in GDScript can do: one walk up to a known class, with no checks.

const Holder := preload("holder.gd")

var score: BenchScore
var settings: BenchSettings
var audio: BenchAudio


func _ready() -> void:
	var ancestor := get_parent()
	while ancestor is not Holder:
		ancestor = ancestor.get_parent()
	var holder: Holder = ancestor
	score = holder.score
	settings = holder.settings
	audio = holder.audio
	score.points += 1
