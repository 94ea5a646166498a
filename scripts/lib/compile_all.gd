extends SceneTree
## Compiles every GDScript of the project, so that the engine logs what is wrong with each.


func _initialize() -> void:
	for autoload: Node in root.get_children():
		autoload.free()
	print("Compiled %d scripts" % _compile("res://"))
	quit()


func _compile(folder: String) -> int:
	var count := 0
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			count += _compile(folder + entry)
		elif entry.ends_with(".gd"):
			load(folder + entry)
			count += 1
	return count
