@tool
extends EditorCase

const CROWD := """extends "res://game/level.gd"
func _ready():
	for index in 300:
		add_child(load("res://game/coin.gd").new())
	var rain = load("res://game/rain.gd").new()
	rain.name = "Rain"
	add_child(rain)
"""

var tab: Control


func play(scene := LEVEL):
	tab = find_control("Pages", "TabBar").get_parent().get_parent().get_parent()
	tab.get_parent().current_tab = 0
	EditorInterface.play_custom_scene(scene)
	await eventually(status, ["Waiting for the game"])


func status() -> String:
	return tab.find_child("Status", true, false).text


## Turns to the page, and reads it: a line for each row, indented by its depth.
func page(title: String) -> Callable:
	var rows: Tree = tab.get_node(title)
	tab.find_child("Pages", true, false).current_tab = rows.get_index() - 1
	return func(): return lines(rows.get_root(), "")


func lines(parent: TreeItem, indent: String) -> String:
	var text := ""
	for row in parent.get_children():
		text += "\n%s%s | %s | %s" % [indent, row.get_text(0), row.get_text(1), row.get_text(2)]
		text += lines(row, indent + "  ")
	return text


func reports() -> int:
	return int(page("Modules").call().get_slice("reports |  | ", 1))


func test_the_tab_shows_the_running_game():
	await play()
	bring_to_front(tab)
	await eventually(status, ["1 waiting, 2 failed"])
	var dependents := [
		"\n/root/Level/Coin | loaded",
		"\n  score: Score | answered | answered by /root/Level",
		"\n/root/Level/Rain | waiting",
		"\n  weather: Weather | waiting | ",
		"\n/root/Level/Enemy/Hitbox | failed",
	]
	await eventually(page("Dependents"), dependents)
	assert_false(page("Dependents").call().get_slice("\n", 1).contains("loaded"))
	var providers := [
		"\n  Score | provided | used by 2",
		"\n  Weather | reserved | awaited by 1",
		"\n    /root/Level/Rain",
		"\n  Saves | provided | used by 1; through /root/Level/Modules",
	]
	await eventually(page("Providers"), providers)
	var modules := [
		"\n/root/Level/Modules | started",
		"\n  SavesModule | enabled | started in ",
		"\n    Session",
		"\n      slot |  | Café [b]2[/b]",
	]
	await eventually(page("Modules"), modules)

	var filter: LineEdit = tab.find_child("Filter", true, false)
	filter.text = "WEATH"
	await eventually(page("Dependents"), ["Rain"], ["Coin"])
	filter.clear()
	EditorInterface.stop_playing_scene()
	await eventually(status, ["stopped"])


func test_the_game_is_asked_nothing_while_the_tab_is_closed():
	await play()
	await seconds(4)
	assert_eq(status(), "Waiting for the game…")
	bring_to_front(tab)
	await eventually(page("Modules"), ["reports"])
	assert_true(reports() <= 2)
	tab.get_parent().current_tab = 0
	await seconds(2)
	var seen := reports()
	await seconds(2)
	assert_eq(reports(), seen)


func test_a_crowd_is_cut_short_but_never_those_in_trouble():
	write("res://crowd.gd", CROWD)
	write("res://crowd.tscn", scene_with_script("res://crowd.gd"))
	await play("res://crowd.tscn")
	bring_to_front(tab)
	await eventually(page("Dependents"), ["Rain | waiting", "and 101 more"])
	await eventually(page("Providers"), ["used by 300", "and 250 more"])
