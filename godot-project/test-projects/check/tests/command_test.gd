extends CheckCase


func graph() -> String:
	check([folder, "--GRAPH=" + folder + "wiring.dot"])
	return FileAccess.get_file_as_string(folder + "wiring.dot")


func id_of(label: String, dot: String) -> String:
	return RegEx.create_from_string('(n\\d+) \\[label="%s' % label).search(dot).get_string(1)


func test_a_path_limits_the_check():
	var fine := scene("fine", [["Fine", "Node"]])
	main([["Main", "Coin"]])
	check([fine.trim_prefix("res://")])
	assert_eq(status, 0)
	assert_contains(printed(), ["Checked 1 scene and 0 scripts: 0 faults"])


func test_a_bad_argument_is_refused_with_its_cause():
	var causes := {
		"--grpah=a": "`--grpah=a` is not an option",
		"--graph": "Write `--graph=FILE`",
		"gone.tscn": "`gone.tscn` is not a file or folder",
	}
	for argument in causes:
		assert_eq(HeirloomCheck.run([argument]), 2)
		assert_contains(printed(), [causes[argument], "Usage: "])


func test_a_file_that_cannot_be_written_is_an_error():
	assert_eq(HeirloomCheck.run([folder, "--graph=" + folder + "no/wiring.dot"]), 2)
	assert_contains(printed(), ["wiring.dot can't be written"])


func test_a_scene_is_never_overwritten():
	var path := main([["Main", "Node"]])
	assert_eq(HeirloomCheck.run([folder, "--graph=" + path]), 2)
	assert_contains(FileAccess.get_file_as_string(path), ["[gd_scene"])


func test_long_work_shows_its_progress_and_short_work_does_not():
	scene("b", [["B", "Node"]])
	check()
	assert_false("Checking:" in printed())
	scene("a", [["A", script("slow", ["static func _static_init(): OS.delay_msec(2000)"])]])
	check()
	assert_contains(printed(), ["Checking: 1 of 2 scenes"])


func test_the_graph_joins_each_answer_to_its_dependent():
	autoload("Game", "res://classes/level.gd")
	main([["Main", "Coin"], ["Health", "Health"], ["Hitbox", "Hitbox"]])
	var dot := graph()
	assert_contains(
		dot,
		[
			'label="%smain.tscn"' % folder,
			'%s -> %s [label="Score"]' % [id_of("/root/Game", dot), id_of("Main", dot)],
			'%s -> %s [label="Health"' % [id_of("Health", dot), id_of("Hitbox", dot)],
		]
	)


func test_an_autoload_is_one_node_of_the_graph():
	autoload("Game", scene("game", [["Root", "Level"]]))
	main([["Main", "Coin"]])
	var dot := graph()
	assert_contains(dot, ['%s [label="Game\\nprovides Score"]' % id_of("/root/Game", dot)])


func test_the_graph_marks_faults_and_requirements():
	scene("part", [["Part", "Coin"], ["Hitbox", "Hitbox"]])
	assert_contains(
		graph(), ['[label="Score", style=dashed]', '[label="Health", arrowhead=odiamond, color=red']
	)


func test_a_users_text_stays_text_in_the_graph():
	main([["Main", "HeirloomProvider", r'values = {&"\"]; x -> y [\\N &lt;\n": 1}']])
	assert_contains(graph(), [r'"Main\nprovides \"]; x -> y [\\N &amp;lt; "'])


func test_a_script_is_never_overwritten_whatever_its_letter_case():
	var path := write("Player.GD", "extends Node\n")
	assert_eq(HeirloomCheck.run([folder, "--graph=" + path]), 2)
	assert_eq(FileAccess.get_file_as_string(path), "extends Node\n")
