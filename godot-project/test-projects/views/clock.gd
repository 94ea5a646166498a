extends Node


func _enter_tree() -> void:
	print("The autoload started.")
