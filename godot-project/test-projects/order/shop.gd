class_name Shop
extends RefCounted

@export_custom(Heirloom.INJECT, "", 0) var score: Score


func _loaded():
	Engine.get_main_loop().say("Shop", "_loaded")
