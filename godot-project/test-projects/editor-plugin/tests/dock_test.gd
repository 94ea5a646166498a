@tool
extends EditorCase


func test_the_dock_lists_the_faults_of_the_open_scene():
	await open(LEVEL, ["Faults (2)", "Enemy/Hitbox", "Health", "livs", "lives"])


func test_what_a_scene_needs_from_outside_is_a_requirement_and_no_fault():
	await open("res://game/coin.tscn", ["No faults", "Requirements (1)", "Score"])
	assert_false(fix.visible)


func test_the_dock_follows_an_edited_property_and_its_undoing():
	await open(LEVEL, ["livs"])
	var corrected: Dictionary[StringName, StringName] = {&"lives": &""}
	edit("Hud/Inject", "dependencies", corrected)
	await eventually(findings, ["Enemy/Hitbox"], ["livs"])
	await undo()
	await eventually(findings, ["livs"])


func test_the_dock_follows_a_node_that_a_tool_script_removes():
	await open(LEVEL, ["Faults (2)"])
	root.get_node("Enemy").free()
	await eventually(findings, ["Faults (1)"], ["Hitbox"])


func test_a_name_that_looks_like_markup_stays_text():
	await open(LEVEL, ["Enemy/Hitbox"])
	root.get_node("Enemy").name = "[b]Épée `x"
	await eventually(findings, ["[b]Épée `x/Hitbox"])
	await click_text("Findings", "[b]Épée")
	assert_eq(selected(), [root.get_node("[b]Épée `x/Hitbox")])


func test_the_dock_follows_a_saved_script():
	write("res://gem.gd", "extends Node\n")
	var gem := Node.new()
	await open("res://game/coin.tscn", ["Requirements (1)"])
	gem.set_script(load("res://gem.gd"))
	root.add_child(gem)
	gem.owner = root
	await seconds(1)
	var script: Script = gem.get_script()
	script.source_code += '@export_custom(Heirloom.INJECT, "", 0) var carats: int\n'
	script.reload(true)
	write("res://gem.gd", script.source_code)
	await eventually(findings, ["Requirements (2)", "carats"])


func test_a_long_section_is_cut_short():
	await open("res://game/coin.tscn", ["Requirements (1)"])
	for index in 149:
		var coin := Node2D.new()
		coin.set_script(root.get_script())
		root.add_child(coin, true)
		coin.owner = root
	await eventually(findings, ["Requirements (150)", "and 50 more"])


func test_a_click_on_a_finding_selects_its_node():
	await open(LEVEL, ["Faults (2)"])
	await click_text("Findings", "Enemy/Hitbox")
	assert_eq(selected(), [root.get_node("Enemy/Hitbox")])


func test_the_selected_node_shows_who_answers_each_dependency():
	await open(LEVEL, ["Faults (2)"])
	await select("Coin")
	await eventually(wiring, ["Coin depends on", "score: Score", "Level"])
	await click_text("Wiring", "score: Score")
	assert_eq(selected(), [root])


func test_a_selected_dependent_node_shows_its_parents_dependencies():
	await open(LEVEL, ["Faults (2)"])
	await select("Hud/Inject")
	await eventually(wiring, ["Hud depends on", "lives: livs"])


func test_the_selected_node_shows_who_uses_what_it_provides():
	await open(LEVEL, ["Faults (2)"])
	await select(".")
	await eventually(wiring, ["Level provides", "Weather", "is used by", "Coin", "Hud", "Rain"])


func test_the_exports_of_modules_are_learnt_in_the_background():
	await open(LEVEL)
	await select("Modules")
	await eventually(wiring, ["Modules provides", "Saves", "is used by", "Hud"])


func test_a_fault_of_a_module_shows_after_a_save():
	await open(LEVEL)
	await eventually(findings, ["Faults (2)"], ["Unverified"])
	var path := "res://game/saves_module.gd"
	will_change(path)
	var source := FileAccess.get_file_as_string(path).replace("[Saves]", '[Saves, &"cloud"]')
	FileAccess.open(path, FileAccess.WRITE).store_string(source)
	save()
	await eventually(findings, ["Modules", "SavesModule", "cloud"])


func open_with_script(name: String, lines: Array, fragments: Array):
	write("res://%s.gd" % name, "extends Node2D\n%s\n" % "\n".join(lines))
	write("res://%s.tscn" % name, scene_with_script("res://%s.gd" % name))
	await open("res://%s.tscn" % name, fragments)


func test_a_key_that_nothing_provides_and_a_use_before_loading_are_faults():
	var marked := '@export_custom(Heirloom.INJECT, "key=Scroe", 0) var score: Score'
	var fragments := ["Faults (2)", "Did you mean Score?", "res://slip.gd:3", "_loaded"]
	await open_with_script("slip", [marked, "func _ready(): score.free()"], fragments)


func test_a_scene_that_the_game_changes_to_has_faults_and_so_have_those_it_spawns():
	var changes := "func play(): get_tree().change_scene_to_file('res://cave.tscn')"
	write("res://menu.gd", "extends Node\n%s\n" % changes)
	var lines := [
		'@export_custom(Heirloom.INJECT, "", 0) var weather: Weather',
		"func _on_timeout(): add_child(preload('res://game/coin.tscn').instantiate())",
	]
	await open_with_script("cave", lines, ["Faults (2)", "Weather", "spawns res://game/coin.tscn"])


func test_looking_at_a_scene_does_not_change_it():
	await open(LEVEL, ["Faults (2)"])
	await select("Hud/Inject")
	await select("Rules")
	await seconds(1)
	assert_eq(history().get_history_count(), 0)
	assert_eq(root.find_children("*", "", true, false).size(), 8)
