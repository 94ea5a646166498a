@tool
extends Node

@export_custom(Heirloom.INJECT, "", 0) var lives: int
@export_custom(Heirloom.SIBLING, "", 0) var label: Label

var loads := 0


func _loaded():
	loads += 1
