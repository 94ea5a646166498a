extends SceneTree
## Makes every warning an error, in addons too, and claims each name in the addon's scripts that a
## game may: as classes, or as autoloads if the argument is "autoloads".

const KEYWORDS := (
	"and as assert await break breakpoint class class_name const continue elif else enum extends "
	+ "false for func if in is match namespace not null or pass preload return self signal static "
	+ "super trait true var void when while yield Variant INF NAN PI TAU"
)


func _initialize():
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and setting.type == TYPE_INT:
			ProjectSettings.set_setting(setting.name, 2)
	ProjectSettings.set_setting("debug/gdscript/warnings/directory_rules", {})
	if ProjectSettings.has_setting("debug/gdscript/warnings/exclude_addons"):
		ProjectSettings.set_setting("debug/gdscript/warnings/exclude_addons", false)
	DirAccess.make_dir_absolute("res://claims")
	var names := claimable(code_in("res://addons/heirloom/"))
	for index in names.size():
		claim(names[index], "res://claims/%d.gd" % index)
	ProjectSettings.save()
	print("Claimed %d names" % names.size())
	quit()


func claim(name: String, path: String):
	var as_autoload := "autoloads" in OS.get_cmdline_user_args()
	var header := "" if as_autoload else "class_name %s\n" % name
	FileAccess.open(path, FileAccess.WRITE).store_string(header + "extends Node\n")
	if as_autoload:
		ProjectSettings.set_setting("autoload/" + name, "*" + path)


func code_in(folder: String) -> String:
	var code := ""
	for child in DirAccess.get_directories_at(folder):
		code += code_in(folder + child + "/")
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			code += FileAccess.get_file_as_string(folder + file)
	return RegEx.create_from_string(r'"(\\.|[^"\\])*"|#.*').sub(code, "", true)


func claimable(code: String) -> Array:
	var reserved := Array(KEYWORDS.split(" ")) + range(TYPE_MAX).map(type_string)
	var names := {}
	for found in RegEx.create_from_string(r"\b_?[A-Za-z]\w*").search_all(code):
		var name := found.get_string()
		var is_engines_constant := name == name.to_upper() and not ("const %s" % name) in code
		var is_class := ClassDB.class_exists(name) or name.begins_with("Heirloom")
		if not (is_engines_constant or is_class or name in reserved):
			names[name] = true
	return names.keys()
