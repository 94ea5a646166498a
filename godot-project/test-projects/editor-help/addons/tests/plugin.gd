@tool
extends EditorPlugin


func _ready():
	await EditorInterface.get_resource_filesystem().filesystem_changed
	add_child(load("res://harness/runner.gd").new())
