extends Node


func _process(_delta: float) -> void:
	get_tree().change_scene_to_file(Paths.FIRST_LEVEL)
