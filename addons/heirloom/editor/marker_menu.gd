@tool
extends EditorContextMenuPlugin
## Marks the variable under the script editor's caret, from its context menu or by a shortcut.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const SHORTCUT_PATH := "heirloom/mark_variable"

var _shortcut := Shortcut.new()


func _init() -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_M
	key.command_or_control_autoremap = true
	key.shift_pressed = true
	_shortcut.events = [key]
	_shortcut.resource_name = "Mark Variable"
	var settings := EditorInterface.get_editor_settings()
	# Godot 4.5 can't list a plugin's shortcut in its settings.
	if settings.has_method("add_shortcut"):
		settings.call("add_shortcut", SHORTCUT_PATH, _shortcut)
		_shortcut = settings.call("get_shortcut", SHORTCUT_PATH)
	add_menu_shortcut(_shortcut, _on_shortcut)
	EditorInterface.get_script_editor().editor_script_changed.connect(_listen.unbind(1))
	_listen()


func _popup_menu(_paths: PackedStringArray) -> void:
	var found := _offers()
	if not found.offers:
		return
	if not found.is_marked:
		add_context_menu_item_from_shortcut("Mark as " + _title_of(found.offers[0]), _shortcut)
	add_context_submenu_item("Change Marker" if found.is_marked else "Mark As", _menu_of(found))


## Godot shows the shortcut of an item in this menu, but doesn't listen for it.
func _listen() -> void:
	for editor: ScriptEditorBase in EditorInterface.get_script_editor().get_open_script_editors():
		var code := editor.get_base_editor()
		if not code.gui_input.is_connected(_on_input):
			code.gui_input.connect(_on_input)


func _on_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and _shortcut.matches_event(event) and _code():
		_code().accept_event()
		_on_shortcut(null)


func _on_shortcut(_context: Variant) -> void:
	var found := _offers()
	if not found.offers:
		var hint := "To mark a variable, put the caret on a `var` of a GDScript class. It may have"
		hint += " a plain `@export`, or an `@onready` that only gets a node."
		EditorInterface.get_editor_toaster().push_toast(hint)
	elif found.is_marked:
		_show_at_caret(_menu_of(found))
	else:
		_apply(found.offers[0])


func _show_at_caret(menu: PopupMenu) -> void:
	var code := _code()
	code.add_child(menu)
	menu.popup_hide.connect(menu.queue_free)
	menu.popup(Rect2i(code.get_screen_position() + code.get_caret_draw_pos(), Vector2i.ZERO))
	menu.set_focused_item(0)


func _menu_of(found: Dictionary) -> PopupMenu:
	var menu := PopupMenu.new()
	menu.name = "HeirloomMarkers"
	menu.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	for offer: Dictionary in found.offers:
		menu.add_item(_title_of(offer))
	menu.index_pressed.connect(func(index: int) -> void: _apply(found.offers[index]))
	return menu


func _title_of(offer: Dictionary) -> String:
	return offer.marker + (' "%s"' % offer.options if offer.options else "")


func _apply(offer: Dictionary) -> void:
	var code := _code()
	code.begin_complex_operation()
	code.remove_text(offer.from.y, offer.from.x, offer.to.y, offer.to.x)
	code.insert_text(offer.text, offer.from.y, offer.from.x)
	code.end_complex_operation()
	code.grab_focus()


func _offers() -> Dictionary:
	var code := _code()
	if not code or not code.editable:
		return {"offers": []}
	return ClassDB.class_call_static("HeirloomMarking", "offers", code.text, code.get_caret_line())


func _code() -> CodeEdit:
	var scripts := EditorInterface.get_script_editor()
	var is_gdscript := scripts.get_current_script() is GDScript
	return scripts.get_current_editor().get_base_editor() as CodeEdit if is_gdscript else null
