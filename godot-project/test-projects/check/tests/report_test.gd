extends CheckCase

var coin := ""


func before_each():
	super()
	coin = scene("coin", [["Coin", "Coin"]])


func met() -> Array:
	check()
	return report.requirements.map(func(it): return [it.file.get_file(), it.met])


func test_a_requirement_that_is_met_wherever_the_scene_is_used_is_not_printed():
	var room := scene("room", [["Room", "Node"], ["Coin", coin]])
	main([["Main", "Level"], ["Room", room]])
	assert_eq(met(), [["coin.tscn", true], ["room.tscn", true]])
	var text := printed()
	assert_false("Requirements" in text)
	assert_contains(text, ["0 requirements."])


func test_one_use_that_leaves_it_open_or_fails_it_has_it_printed():
	scene("level", [["Level", "Level"], ["Coin", coin]])
	assert_eq(met(), [["coin.tscn", true]])
	scene("room", [["Room", coin]])
	assert_eq(met(), [["coin.tscn", false], ["room.tscn", false]])
	set_main(folder + "room.tscn")
	assert_eq(met(), [["coin.tscn", false]])


func test_a_scene_that_only_spawns_itself_is_not_used():
	var spawns := "func split(): add_child(load('%sslime.tscn').instantiate())" % folder
	scene("slime", [["Slime", script("slime", ["extends Coin", spawns])]])
	assert_eq(met(), [["coin.tscn", false], ["slime.tscn", false]])


func test_requirements_are_grouped_by_key():
	scene("hitbox", [["Hitbox", "Hitbox"], ["A", "Coin"], ["B", "Coin"]])
	check()
	var lines := [
		"  a sibling of class `Health`",
		"    DIRhitbox.tscn: Hitbox",
		"  `Score`",
		"    DIRcoin.tscn: Coin",
		"    DIRhitbox.tscn: A and B",
	]
	assert_contains(printed(), ["\n".join(lines).replace("DIR", folder), "4 requirements."])


func test_on_github_each_fault_is_an_annotation_at_its_line():
	var part := scene("part", [["Part", "Node"], ["Coin", "Coin"]])
	var path := main([["Main", "Node"], ["Room", "Node"], ["Room/Part", part]])
	var line := FileAccess.get_file_as_string(path).split('\n[node name="Part')[0].count("\n") + 2
	script("50%, off", ["@INJECT() var it: Score", "func _ready(): it.free()"])
	check()
	assert_false("::error" in printed())
	var project := ProjectSettings.globalize_path("res://").trim_suffix("/")
	OS.set_environment("GITHUB_ACTIONS", "true")
	OS.set_environment("GITHUB_WORKSPACE", project.get_base_dir())
	check()
	var start := "::error file=" + project.get_file().path_join(folder.trim_prefix("res://"))
	assert_contains(
		printed(),
		[
			start + "main.tscn,line=%d,title=Heirloom::Room/Part/Coin: `score` needs" % line,
			start + "50%25%2C off.gd,line=3,title=Heirloom::`it.free`",
		]
	)
