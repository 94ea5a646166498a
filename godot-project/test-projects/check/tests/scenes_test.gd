extends CheckCase


func enemy() -> String:
	return scene("enemy", [["Enemy", "Node"], ["Health", "Health"], ["Hitbox", "Hitbox"]])


func test_a_binary_scene_is_read_and_can_be_instanced():
	var text := scene("text", [["Enemy", "Node"], ["Hitbox", "Hitbox"]])
	ResourceSaver.save(load(text), folder + "binary.scn")
	DirAccess.remove_absolute(text)
	main([["Main", "Node"], ["Orc", folder + "binary.scn"]])
	assert_found([["binary.scn: Hitbox: "], ["main.tscn: Orc/Hitbox: "]])


func test_an_inherited_scene_has_its_bases_nodes_and_its_own():
	scene("orc", [["Orc", enemy()], ["Shield", "Shield"]])
	assert_found([["orc.tscn: Hitbox: ", "Health and Shield"]])


func test_an_inherited_scene_can_mend_its_base():
	scene("orc", [["Orc", scene("base", [["B", "Node"], ["H", "Hitbox"]])], ["Health", "Health"]])
	assert_found([["base.tscn: H: "]])


func test_an_editable_childs_script_can_be_overridden():
	var armor := ["Orc/Health", "", "script = <res://classes/armor.gd>"]
	main([["Main", "Node"], ["Orc", enemy()], armor, ["Elf", enemy()]])
	assert_found([["main.tscn: Orc/Hitbox: "]])


func test_a_script_can_be_taken_off_an_instance():
	main([["Main", scene("level", [["L", "Level"]]), "script = null"], ["Coin", "Coin"]])
	assert_found([["main.tscn: Coin: "]])


func test_a_node_can_be_added_below_an_editable_child():
	main([["Main", "Node"], ["Orc", enemy()], ["Orc/Health/Hitbox", "Hitbox"]])
	assert_found([["main.tscn: Orc/Health/Hitbox: "]])


func test_an_overridden_property_replaces_the_instanced_scenes():
	var user := ["User", script("user", ["@INJECT() var lives: int"])]
	var part := scene("part", [["Part", "HeirloomProvider", 'values = {&"lives": 3}'], user])
	main([["Main", "Node"], ["A", part], ["B", part, 'values = {&"lives": "many"}']])
	assert_found([["main.tscn: B/User: ", "`String`"]])


func test_an_override_whose_node_is_gone_is_ignored():
	main([["Main", "Node"], ["Orc", enemy()], ["Orc/Gone", "", "script = <res://classes/coin.gd>"]])
	assert_clean()


func test_a_placeholder_may_become_the_missing_component():
	var path := main([["Main", "Node"], ["Hitbox", "Hitbox"]])
	var later := '\n[node name="Later" parent="." instance_placeholder="%s"]\n' % enemy()
	write("main.tscn", FileAccess.get_file_as_string(path) + later)
	assert_unverified(["Later is a placeholder"])


func test_a_built_in_script_is_read():
	var root := Node.new()
	var built_in := GDScript.new()
	built_in.source_code = 'extends Node\n@export_custom(Heirloom.CHILD, "", 0) var it: Health\n'
	built_in.reload()
	root.name = "Root"
	root.set_script(built_in)
	var packed := PackedScene.new()
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, folder + "built_in.tscn")
	assert_found([["built_in.tscn: Root: `it` needs a child"]])


func test_spaces_accents_and_crlf_work_like_clean_files():
	var lines := ["@CHILD() var tous: Array[Health]\r", "@INJECT(key=clé à) var été: int\r"]
	var path := scene(
		"mes scènes/forêt noire", [["Forêt", "Node"], ["Épée 1", script("é è", lines)]]
	)
	write(path.trim_prefix(folder), FileAccess.get_file_as_string(path).replace("\n", "\r\n"))
	set_main(path)
	assert_found([["mes scènes/forêt noire.tscn: Épée 1: `été` needs `clé à`"]])


func test_a_broken_scene_is_reported_and_the_rest_are_checked():
	write("a.tscn", "[gd_scene format=3]\n[node name=")
	main([["Main", "Coin"]])
	assert_found([["a.tscn: can't be loaded"], ["main.tscn: Main: "]])
	ignore_engine_errors()


func test_a_scene_that_instances_a_broken_one_says_so():
	scene("b", [["B", "Node"], ["A", write("a.tscn", "[gd_scene format=3]\n[node name=")]])
	assert_found([["a.tscn: can't be loaded"], ["b.tscn: uses ", "a.tscn, which can't be loaded"]])
	ignore_engine_errors()


func test_a_missing_file_is_named():
	scene("a", [["A", "Node"], ["B", folder + "gone.tscn"]])
	assert_found([["a.tscn: ", "gone.tscn is missing"]])
	ignore_engine_errors()


func test_a_missing_script_is_named():
	scene("a", [["A", folder + "gone.gd"]])
	assert_found([["a.tscn: ", "gone.gd is missing"]])
	ignore_engine_errors()


func test_scenes_that_instance_each_other_are_faults():
	scene("a", [["A", "Node"], ["B", folder + "b.tscn"]])
	scene("b", [["B", "Node"], ["A", folder + "a.tscn"]])
	assert_found([["a.tscn: "], ["b.tscn: "]])
	ignore_engine_errors()


func test_a_broken_script_is_reported_and_what_it_may_provide_is_not_a_fault():
	main([["Main", script("a", ["func ("])], ["Coin", "Coin"], ["E", "Node"], ["E/H", "Hitbox"]])
	assert_found(
		[["Main: ", "a.gd, doesn't compile"], ["E/H: "]], [], [["Coin: ", "can't be read"]]
	)
	ignore_engine_errors()


func test_a_broken_script_that_no_scene_uses_is_reported():
	script("a", ["var number: int = 'text'"])
	assert_found([["a.gd: doesn't compile"]])
	ignore_engine_errors()


func test_an_abstract_script_is_not_broken():
	write("a.gd", "@abstract\nextends Node\n@abstract func act()\n")
	assert_clean()


func test_a_script_for_another_kind_of_node_is_a_fault():
	main([["Main", script("a", ["extends Node2D"])]])
	assert_found([["Main: is a `Node`", "extends `Node2D`"]])


func test_a_scene_past_the_limit_is_refused():
	var path := scene("0", [["Leaf", "Node"]])
	for depth in range(1, 4):
		var copies := range(101).map(func(copy): return ["N%d" % copy, path])
		path = scene(str(depth), [["Root", "Node"]] + copies)
	check([path])
	assert_contains(lines_of("faults")[0], ["3.tscn: has more than 1000000 nodes"])


func test_csharp_that_is_not_built_is_skipped_and_the_rest_of_its_scene_checked():
	var csharp := write("Level.cs", "public partial class Level : Godot.Node {}")
	main([["Main", csharp], ["Coin", "Coin"], ["E", "Node"], ["E/H", "Hitbox"]])
	assert_found([["E/H: "]], [], [["Coin: ", "Level.cs was skipped"]])
	assert_eq(report.skipped, [csharp])
	assert_contains(printed(), ["C# is not built", "1 C# script skipped"])


func test_script_templates_are_skipped():
	set_setting("editor/script/templates_search_path", folder + "templates/")
	write("templates/Node/plain.gd", "extends _BASE_\n")
	assert_clean()


func test_ignored_and_hidden_folders_and_nested_projects_are_skipped():
	for inner in ["ignored", ".hidden", "nested"]:
		scene(inner + "/a", [["A", "Node"], ["Hitbox", "Hitbox"]])
	write("ignored/.gdignore", "")
	write("nested/project.godot", "")
	assert_clean()
	assert_eq(report.scenes, 0.0)
