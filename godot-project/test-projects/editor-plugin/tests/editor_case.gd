@tool
class_name EditorCase
extends TestCase
## Works the editor as a user would. Scenes are closed and files put back after each test.

const LEVEL := "res://game/level.tscn"

var root: Node:
	get:
		return EditorInterface.get_edited_scene_root()
var dock: Control
var fix: Button

var _originals := {}


func before_each():
	timeout_seconds = 120
	fix = find_control("Findings", "RichTextLabel").get_parent().get_node("Fix")
	dock = fix.get_parent().get_parent().get_parent()
	bring_to_front(fix)


func after_each():
	EditorInterface.stop_playing_scene()
	while root:
		EditorInterface.close_scene()
		await frames(2)
	for path in _originals:
		if _originals[path]:
			FileAccess.open(path, FileAccess.WRITE).store_string(_originals[path])
		else:
			DirAccess.remove_absolute(path)
		EditorInterface.get_resource_filesystem().update_file(path)
	await frames(2)


func find_control(control_name: String, type: String) -> Control:
	var found := EditorInterface.get_base_control().find_children(control_name, type, true, false)
	return found[0] if found else null


## Chooses the tabs that hold the control.
func bring_to_front(control: Node):
	while control:
		if control.get_parent() is TabContainer:
			control.show()
		control = control.get_parent()


## Has the file put back, or removed, after the test.
func will_change(path: String):
	_originals.get_or_add(path, FileAccess.get_file_as_string(path))


func write(path: String, text: String):
	will_change(path)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	EditorInterface.get_resource_filesystem().update_file(path)


func scene_with_script(path: String) -> String:
	return (
		'[gd_scene format=3]\n[ext_resource type="Script" path="%s" id="1"]\n' % path
		+ '[node name="Root" type="Node2D"]\nscript = ExtResource("1")\n'
	)


## Opens the scene, and waits until the dock shows these.
func open(path: String, fragments := []):
	will_change(path)
	EditorInterface.open_scene_from_path(path)
	await frames(3)
	await eventually(findings, fragments)


## Opens the script with the caret on a line, counted from 1.
func open_script(path: String, line: int) -> CodeEdit:
	will_change(path)
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.edit_script(load(path), line)
	await frames(5)
	return EditorInterface.get_script_editor().get_current_editor().get_base_editor()


## The open script's path, and the line of its caret.
func caret() -> String:
	var scripts := EditorInterface.get_script_editor()
	if not scripts.get_current_script():
		return ""
	var line: int = scripts.get_current_editor().get_base_editor().get_caret_line() + 1
	return "%s:%d." % [scripts.get_current_script().resource_path, line]


func close_script():
	var scripts := EditorInterface.get_script_editor()
	scripts.get_current_editor().get_base_editor().tag_saved_version()
	scripts.get_current_editor().get_base_editor().grab_focus()
	await press(KEY_W)
	EditorInterface.set_main_screen_editor("2D")


func save():
	EditorInterface.save_scene_as(root.scene_file_path, false)


func reopen():
	var path := root.scene_file_path
	EditorInterface.close_scene()
	await eventually(findings, ["Open a scene"])
	await open(path)


func findings() -> String:
	return dock.find_child("Findings", true, false).get_parsed_text()


func wiring() -> String:
	return dock.get_node("Wiring").get_parsed_text()


## Waits until the text that [param read] gives has all the fragments, and none of [param gone].
func eventually(read: Callable, fragments: Array, gone := []):
	var end := Time.get_ticks_msec() + 45_000
	var text: String = read.call()
	while not fragments.all(text.contains) or gone.any(text.contains):
		if Time.get_ticks_msec() > end:
			break
		await frames()
		text = read.call()
	assert_contains(text, fragments)
	assert_false(gone.any(text.contains), "%s in: %s" % [gone, text])


func select(path: String):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(root.get_node(path))
	await frames(3)


func selected() -> Array:
	return EditorInterface.get_selection().get_selected_nodes()


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(root))


## Sets a property as the Inspector does.
func edit(path: String, property: String, value):
	var manager := EditorInterface.get_editor_undo_redo()
	var node := root.get_node(path)
	manager.create_action("Set " + property)
	manager.add_do_property(node, property, value)
	manager.add_undo_property(node, property, node.get(property))
	manager.commit_action()


func undo(redo := false):
	dock.get_viewport().gui_release_focus()
	await press(KEY_Z, redo)


## With Ctrl or Command.
func press(keycode: Key, shift := false):
	var key := InputEventKey.new()
	key.keycode = keycode
	key.command_or_control_autoremap = true
	key.shift_pressed = shift
	key.pressed = true
	dock.get_viewport().push_input(key)
	await frames(3)


func click(control: Control, at := Vector2(8, 8), index := MOUSE_BUTTON_LEFT):
	await frames(3)
	var motion := InputEventMouseMotion.new()
	motion.position = control.global_position + at
	control.get_viewport().push_input(motion)
	for pressed in [true, false]:
		var button := InputEventMouseButton.new()
		button.position = motion.position
		button.button_index = index
		button.pressed = pressed
		control.get_viewport().push_input(button)
	await frames(3)


## Clicks the line of a report where the text first stands.
func click_text(report: String, text: String):
	var label: RichTextLabel = dock.find_child(report, true, false)
	await frames(3)
	var line := label.get_character_line(label.get_parsed_text().find(text))
	label.scroll_to_line(line)
	await frames(3)
	var top := label.get_line_offset(line) - label.get_v_scroll_bar().value
	await click(label, label.get_theme_stylebox("normal").get_offset() + Vector2(40, top + 10))
