extends SceneTree
## Writes the typed views: [code]godot --headless -s addons/heirloom/generate_views.gd[/code]
##
## Exits with 1 if a view can't be generated, else with 0.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

## Named by text, since in a project that was never imported this script must load the extension.
const GENERATOR: StringName = &"HeirloomViewGenerator"


func _initialize() -> void:
	for autoload: Node in root.get_children():
		autoload.free()
	quit(0 if _load_extension() and _generate() else 1)


func _load_extension() -> bool:
	var script: Script = get_script()
	var manifest: String = script.resource_path.get_base_dir().path_join("heirloom.gdextension")
	if ClassDB.class_exists(GENERATOR):
		return true
	return GDExtensionManager.load_extension(manifest) == GDExtensionManager.LOAD_STATUS_OK


func _generate() -> bool:
	var report: Dictionary = ClassDB.class_call_static(GENERATOR, &"generate")
	var counts: Array[int] = []
	for outcome: String in ["created", "updated", "removed"]:
		var paths: PackedStringArray = report[outcome]
		counts.append(paths.size())
		for path: String in paths:
			print("%s %s" % [outcome.capitalize(), path])
	var problems: Array[Dictionary] = report["problems"]
	for problem: Dictionary in problems:
		printerr("%s: %s" % [problem["path"], problem["message"]])
	print("Views: %d created, %d updated, %d removed, %d failed." % (counts + [problems.size()]))
	if report["created"] or report["removed"]:
		print("Godot learns of classes by importing: open the editor, or run it with --import.")
	return problems.is_empty()
