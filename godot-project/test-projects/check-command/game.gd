extends Node

@export_custom(Heirloom.PROVIDE, "", 0) var lives := 3


func _init():
	print("An autoload started")


func make_title():
	return "Title"
