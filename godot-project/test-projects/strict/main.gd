extends Node
## Loads each script of the addon, and has it compile each of those that it makes at run time.

@warning_ignore_start("unsafe_property_access", "unsafe_method_access", "return_value_discarded")
@warning_ignore_start("shadowed_global_identifier", "inferred_declaration")


class StrictModule:
	extends HeirloomModule

	func enable() -> void:
		await get_host().get_tree().process_frame


class StrictState:
	var nodes: Array[Node] = []

	static func _const_methods() -> Array[StringName]:
		return [&"count"]

	func count() -> int:
		return nodes.size()


func _ready() -> void:
	var loaded := _load_all("res://addons/heirloom/")
	var view: Variant = Heirloom.view(StrictState.new())
	Heirloom.find(self, Camera2D)
	var host := HeirloomModuleHost.new()
	host.root_module = StrictModule
	add_child(host)
	var started: bool = await host.start()
	print("Played: %s" % [[loaded > 10, view.nodes, view.count(), started]])
	get_tree().quit()


func _load_all(folder: String) -> int:
	var count := 0
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			count += _load_all(folder + entry)
		elif entry.ends_with(".gd") and load(folder + entry):
			count += 1
	return count
