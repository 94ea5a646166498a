@tool
extends EditorCase


func report() -> String:
	return dock.find_child("ProjectFindings", true, false).get_parsed_text()


func check_project(fragments: Array, gone := []):
	var button: Button = dock.find_child("CheckProject", true, false)
	bring_to_front(button)
	await click(button)
	await eventually(report, ["Scenes: "] + fragments, gone)


func test_a_click_on_a_fault_of_a_closed_scene_opens_it_at_the_node():
	await check_project(["Faults (2)", "game/level.tscn: Enemy/Hitbox", "livs"])
	assert_null(root)
	await click_text("ProjectFindings", "game/level.tscn: Enemy/Hitbox")
	await eventually(wiring, ["Hitbox depends on"])
	assert_eq(selected(), [root.get_node("Enemy/Hitbox")])


func test_the_report_says_when_it_is_old_and_the_button_renews_it():
	await open(LEVEL, ["livs"])
	await check_project(["livs"])
	var corrected: Dictionary[StringName, StringName] = {&"lives": &""}
	edit("Hud/Inject", "dependencies", corrected)
	save()
	await eventually(report, ["Files have changed since", "livs"])
	await check_project(["Faults (1)"], ["livs", "Files have changed"])


func test_a_use_before_loading_leads_to_its_line_from_either_page():
	var source := 'extends "res://game/coin.gd"\n\nfunc _ready():\n\tscore.get_class()\n'
	write("res://hasty.gd", source)
	write("res://hasty.tscn", scene_with_script("res://hasty.gd"))
	await open("res://hasty.tscn", ["Faults (1)", "_loaded"])
	await click_text("Findings", "res://hasty.gd")
	await eventually(caret, ["res://hasty.gd:4."])
	await close_script()
	await check_project(["hasty.gd:4"])
	await click_text("ProjectFindings", "hasty.gd:4")
	await eventually(caret, ["res://hasty.gd:4."])
	await close_script()


func test_a_key_that_nothing_provides_is_a_fault_of_the_open_scene():
	write("res://slip.gd", 'extends Node2D\n@export_custom(Heirloom.INJECT, "key=Scor", 0) var a\n')
	write("res://slip.tscn", scene_with_script("res://slip.gd"))
	await open("res://slip.tscn", ["Faults (1)", "Scor", "Score"])
	await check_project(["slip.tscn: Root"])
	await click_text("ProjectFindings", "slip.tscn: Root")
	assert_eq(selected(), [root])
