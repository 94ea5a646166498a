extends Node

@export_custom(Heirloom.INJECT, "", 0) var lives: int
@export_custom(Heirloom.INJECT, "", 0) var title: String


func _loaded():
	print(Game.lives, Music.name)
