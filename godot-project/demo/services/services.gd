extends Node
## An autoload answers every node in the game, after that node's own ancestors.

@export_custom(Heirloom.PROVIDE, "", 0) var settings := Settings.new()
@export_custom(Heirloom.PROVIDE, "", 0) var sounds := SoundBank.new(settings)
@export_custom(Heirloom.PROVIDE, "", 0) var high_scores := HighScores.new()


func _ready() -> void:
	sounds.synthesise()
	high_scores.read()
