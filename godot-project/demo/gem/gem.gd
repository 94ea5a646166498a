class_name Gem
extends Node2D
## A pickup. Open gem.tscn and press F6: it runs alone, on stand-ins, and a click collects it.

## A fallback answers only when nothing else does, so inside an arena the real score wins.
## The scene's StandIns node does the same for the team.
@export_custom(Heirloom.PROVIDE, "fallback, key=Score", 0) var score: HeirloomGuard


func _ready() -> void:
	score = HeirloomGuard.of(Score.new())
