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
