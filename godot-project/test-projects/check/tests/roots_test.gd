extends CheckCase
## The scenes that a game changes to.

const FAULT := [["level.tscn: Level: `score` needs `Score`", "no ancestor or autoload"]]
const REQUIREMENT := [["level.tscn: Level: "]]

var level := ""


func before_each():
	super()
	level = scene("level", [["Level", "Coin"]])


## In these, LEVEL stands for the level's path.
func menu(lines: Array, properties := []):
	var filled := func(line): return line.replace("LEVEL", level)
	main([["Menu", script("menu", lines.map(filled))] + properties.map(filled)])


func test_a_scene_that_is_changed_to_is_checked_as_the_main_scene_is():
	menu(["func play(): get_tree().change_scene_to_file('LEVEL')"])
	assert_found(FAULT)
	assert_eq(report.roots, [level, folder + "main.tscn"])


func test_each_way_of_naming_the_scene_is_followed():
	var file := "get_tree().change_scene_to_file"
	var packed := "get_tree().change_scene_to_packed"
	var ways := [
		["const NEXT = 'LEVEL'", file + "(NEXT)"],
		["const DIR = 'LEVEL/..'\nconst NEXT = DIR + '/level.tscn'", file + "(NEXT)"],
		["const ALL = {first = 'LEVEL'}", file + "(ALL.first)"],
		["const ALL = ['LEVEL']", file + "(ALL[index])"],
		["var all = [preload('LEVEL')]", packed + "(all.pick_random())"],
		["var next := preload('level.tscn')", packed + "(next)"],
		["", packed + "(load('LEVEL') as PackedScene)"],
		["", "var tree := get_tree(); var path := 'LEVEL'; tree.change_scene_to_file(path)"],
		["", file + ".call_deferred('LEVEL' if index else '')"],
		["", "get_tree().call_deferred(&'change_scene_to_file', 'LEVEL')"],
		["", "ready.connect(%s.bind('LEVEL'))" % file],
		["", "ready.connect(func():\n\t\tvar path := 'LEVEL'\n\t\t%s(path)\n\t)" % file],
		["func go(path): %s(path)" % file, "go('LEVEL')"],
		["@export_file var next := 'LEVEL'", file + "(next)"],
	]
	for way in ways:
		clear_folder()
		before_each()
		menu([way[0], "func play(index):", "\t" + way[1]])
		check()
		assert_eq([way, report.faults.map(func(fault): return fault.file)], [way, [level]])


func test_a_uid_is_followed():
	var id := ResourceUID.create_id()
	ResourceUID.add_id(id, level)
	menu(["func play(): get_tree().change_scene_to_file('%s')" % ResourceUID.id_to_text(id)])
	assert_found(FAULT)
	ResourceUID.remove_id(id)


func test_another_scripts_constant_is_followed():
	var paths := "const Paths = preload('%s')" % script("paths", ["const NEXT = '%s'" % level])
	menu([paths, "func play(): get_tree().change_scene_to_file(Paths.NEXT)"])
	assert_found(FAULT)


func test_an_exported_scene_is_followed():
	var changes := "func play(): get_tree().change_scene_to_packed(next)"
	menu(["@export var next: PackedScene", changes], ["next = <LEVEL>"])
	assert_found(FAULT)


func test_an_exported_path_replaces_the_scripts_own():
	var other := scene("other", [["Other", "Node"]])
	var changes := "func play(): get_tree().change_scene_to_file(next)"
	menu(["@export_file var next := 'LEVEL'", changes], ['next = "%s"' % other])
	assert_found([], REQUIREMENT)


func test_a_scene_in_an_exported_resource_is_followed():
	var data := script("data", ["extends Resource", "@export var scene: PackedScene"])
	var resource: Resource = load(data).new()
	resource.scene = load(level)
	ResourceSaver.save(resource, folder + "data.tres")
	var changes := "func play(): get_tree().change_scene_to_packed(data.scene)"
	menu(["@export var data: Resource", changes], ["data = <%sdata.tres>" % folder])
	assert_found(FAULT)


func test_a_check_of_the_level_alone_knows_that_it_is_a_root():
	var changes := "func play(): get_tree().change_scene_to_packed(next)"
	menu(["@export var next: PackedScene", changes], ["next = <LEVEL>"])
	check([level])
	assert_eq([status, report.checked], [1, [level]])


func test_csharp_names_a_root_too():
	var changes := 'void Play() { GetTree().ChangeSceneToFile(Next); } const string Next = "%s";'
	write("Menu.cs", "partial class Menu : Node { %s }" % (changes % level))
	assert_found(FAULT)


func test_what_does_not_reach_the_call_is_no_root():
	menu(
		[
			"const ALL = {part = 'LEVEL', other = 'res://gone.tscn'}",
			"func play(which):",
			"\t# get_tree().change_scene_to_file('LEVEL')",
			"\tvar path := 'LEVEL'",
			"\tpath = ALL.other",
			"\tget_tree().change_scene_to_file(path)",
			"\tget_tree().change_scene_to_file(ALL[which])",
			"\tchange_scene_to_file('LEVEL')",
			"func change_scene_to_file(_path): pass",
		]
	)
	assert_found([], REQUIREMENT)


func test_the_setting_lists_scenes_and_folders():
	for entry in [level, folder]:
		set_setting("heirloom/root_scenes", PackedStringArray([entry, ""]))
		assert_found(FAULT)


func test_a_bad_setting_is_a_fault():
	set_setting("heirloom/root_scenes", ["res://gone.tscn"])
	assert_found([["project.godot: `heirloom/root_scenes` lists `res://gone.tscn`"]], REQUIREMENT)
	set_setting("heirloom/root_scenes", 7)
	assert_found([["is not a list"]], REQUIREMENT)


func test_what_the_menu_leaves_on_the_root_may_answer():
	menu(
		[
			"func play():",
			"\tHeirloom.provide(get_tree().root, Score.new())",
			"\tget_tree().change_scene_to_file('LEVEL')",
		]
	)
	assert_unverified(["level.tscn: Level: ", "menu.gd calls `provide`"])


func test_what_the_menu_provides_to_itself_does_not():
	menu(
		[
			"func play():",
			"\tHeirloom.provide(self, Score.new())",
			"\tget_tree().change_scene_to_file('LEVEL')",
		]
	)
	assert_found(FAULT)


func test_what_a_scene_manager_gives_may_answer():
	set_setting("heirloom/root_scenes", [level])
	menu(["func open(path): Heirloom.give(load(path).instantiate(), Score.new())"])
	assert_unverified(["level.tscn: Level: ", "menu.gd calls `give`"])


func test_an_autoloads_array_is_followed_whatever_the_index():
	autoload("Game", script("game", ["const LEVELS = ['%s']" % level, "var at := 0"]))
	var changes := "void Play() { GetTree().ChangeSceneToFile(Game.LEVELS[Game.at]); }"
	write("Menu.cs", "partial class Menu : Node { %s }" % changes)
	assert_found(FAULT)


func test_what_the_menu_leaves_on_its_window_or_parent_may_answer():
	for target in ["get_window()", "get_viewport()", "get_parent()"]:
		clear_folder()
		before_each()
		var provides := "func _ready(): Heirloom.provide(%s, Score.new())" % target
		menu([provides, "func play(): get_tree().change_scene_to_file('LEVEL')"])
		assert_unverified(["level.tscn: Level: ", "menu.gd calls `provide`"])


func test_a_scene_that_is_either_added_or_changed_to_is_no_root():
	var door := [
		"@export var target: PackedScene",
		"@export var is_overlay := false",
		"func _ready():",
		"\tif is_overlay: add_child(target.instantiate())",
		"\telse: get_tree().change_scene_to_packed(target)",
	]
	main([["Main", "Level"], ["Door", script("door", door), "target = <%s>" % level]])
	assert_found([], REQUIREMENT)


func test_a_fault_says_why_its_scene_is_a_root():
	set_setting("heirloom/root_scenes", [folder])
	assert_found([["is a root, since `heirloom/root_scenes` lists " + folder]])
	menu(["func play(): get_tree().change_scene_to_file('LEVEL')"])
	assert_found([["is a root, since %smenu.gd:2 changes to it." % folder]])


func test_a_listed_folders_scene_is_no_root_if_another_uses_it():
	set_setting("heirloom/root_scenes", [folder])
	scene("world", [["World", "Level"], ["Room", level]])
	assert_found([], REQUIREMENT)
	check([level])
	assert_eq(status, 0)
	set_setting("heirloom/root_scenes", [folder, level])
	assert_found(FAULT)
