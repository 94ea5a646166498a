class_name TestPacks
## Resource packs. One stays loaded for the rest of the run, as in a game with mods.


## Loads a pack that has one class, and a list of global classes with only that one.
static func load_class(type: String, base: String, members := ""):
	var path := "res://mods/%s.gd" % type.to_snake_case()
	var entry := {"class": StringName(type), "base": StringName(base), "path": path}
	entry.merge({"icon": "", "is_abstract": false, "is_tool": false, "language": &"GDScript"})
	var files := {
		path: "class_name %s\nextends %s\n%s\n" % [type, base, members],
		"res://.godot/global_script_class_cache.cfg": "list=" + var_to_str([entry]),
	}
	var folder := "user://packs/" + type
	DirAccess.make_dir_recursive_absolute(folder)
	var packer := PCKPacker.new()
	packer.pck_start(folder.path_join("mod.pck"))
	for file in files:
		var source := folder.path_join(file.get_file())
		FileAccess.open(source, FileAccess.WRITE).store_string(files[file])
		packer.add_file(file, source)
	packer.flush()
	ProjectSettings.load_resource_pack(folder.path_join("mod.pck"))
