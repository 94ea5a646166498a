@tool
extends EditorPlugin


func _ready():
	await EditorInterface.get_resource_filesystem().filesystem_changed
	# A new project's main scene is opened a little later, and would cover the first test's.
	while not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	EditorInterface.close_scene()
	add_child(load("res://harness/runner.gd").new())
