@tool
extends Node
## Opens the scene in the editor, swaps in the assembly that $SECOND_BUILD names, and prints
## what the scene does before and after.

const ASSEMBLY := "res://.godot/mono/temp/bin/Debug/Game.dll"


func _ready() -> void:
	if not Engine.is_editor_hint() or not OS.has_environment("SECOND_BUILD"):
		return
	while EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	var workshop := EditorInterface.get_edited_scene_root()
	_report(workshop)
	DirAccess.remove_absolute(ASSEMBLY)
	DirAccess.copy_absolute(OS.get_environment("SECOND_BUILD"), ASSEMBLY)
	while workshop.call("Build") == "First":
		await get_tree().process_frame
	_report(workshop)
	get_tree().quit()


func _report(workshop: Node) -> void:
	var build: String = workshop.call("Build")
	var work: String = workshop.call("Work")
	# This has the extension read the class, as the dock does. A headless editor has no dock.
	var is_found := Heirloom.has_component(workshop.get_parent(), "Tools.I" + build)
	print("%s build: %s, found by its interface: %s" % [build, work, is_found])
