@tool
extends EditorProperty
## A row for each of the parent's properties that is injected, with a field for its key, and a
## menu of the properties that could be.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

var _rows := GridContainer.new()
var _add := MenuButton.new()
var _fields: Dictionary[StringName, LineEdit] = {}


func _init() -> void:
	_add.name = "Add"
	_add.text = "Add Property"
	_add.flat = false
	_add.clip_text = true
	_add.tooltip_text = "Choose a property of the parent to inject."
	_add.about_to_popup.connect(_fill_menu)
	_add.get_popup().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_add.get_popup().index_pressed.connect(_on_property_chosen)
	add_child(_add)
	add_focusable(_add)
	_rows.columns = 4
	_rows.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(_rows)
	set_bottom_editor(_rows)


func _ready() -> void:
	_add.icon = get_theme_icon("Add", "EditorIcons")


func _update_property() -> void:
	var entries := _entries()
	# Rows are kept while they can be, so that typing in one doesn't lose the focus.
	if entries.keys() != _fields.keys():
		_fields.clear()
		for control: Node in _rows.get_children():
			_rows.remove_child(control)
			control.queue_free()
		for variable: StringName in entries:
			_add_row(variable)
	for variable: StringName in entries:
		if _fields[variable].text != entries[variable]:
			_fields[variable].text = entries[variable]


func _set_read_only(is_locked: bool) -> void:
	_add.disabled = is_locked
	for control: Node in _rows.get_children():
		control.set("editable", not is_locked)
		control.set("disabled", is_locked)


func _add_row(variable: StringName) -> void:
	var title := Label.new()
	title.text = variable
	title.size_flags_horizontal = SIZE_EXPAND_FILL
	title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_rows.add_child(title)

	var arrow := TextureRect.new()
	arrow.texture = get_theme_icon("ArrowLeft", "EditorIcons")
	arrow.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	_rows.add_child(arrow)

	var key := LineEdit.new()
	key.placeholder_text = "Its own key"
	key.tooltip_text = "The key to ask for: a class or a name. Leave it empty for the property's own."
	key.size_flags_horizontal = SIZE_EXPAND_FILL
	key.editable = not read_only
	key.text_changed.connect(_set_key.bind(variable, true))
	_rows.add_child(key)
	_fields[variable] = key

	var remove := Button.new()
	remove.icon = get_theme_icon("Remove", "EditorIcons")
	remove.tooltip_text = "Stop injecting %s." % variable
	remove.flat = true
	remove.disabled = read_only
	remove.pressed.connect(_remove.bind(variable))
	_rows.add_child(remove)


func _fill_menu() -> void:
	var menu := _add.get_popup()
	menu.clear(true)
	var node: Node = get_edited_object()
	if node == EditorInterface.get_edited_scene_root():
		menu.add_separator("This node has no parent")
		return
	var parent := node.get_parent()
	if parent.get_script():
		_list(menu, parent.get_script().get_script_property_list(), PROPERTY_USAGE_SCRIPT_VARIABLE)
	var type := parent.get_class()
	while type != "Object":
		var submenu := PopupMenu.new()
		_list(submenu, ClassDB.class_get_property_list(type, true), PROPERTY_USAGE_EDITOR)
		submenu.index_pressed.connect(_on_property_chosen.bind(submenu))
		menu.add_submenu_node_item(type, submenu)
		menu.set_item_disabled(-1, submenu.item_count == 0)
		type = ClassDB.get_parent_class(type)


func _list(menu: PopupMenu, properties: Array[Dictionary], usage: int) -> void:
	var entries := _entries()
	for property: Dictionary in properties:
		var is_supply: bool = property.hint == Heirloom.PROVIDE
		if property.usage & usage and not is_supply and property.name not in entries:
			menu.add_item(property.name)


func _on_property_chosen(index: int, menu := _add.get_popup()) -> void:
	_set_key("", menu.get_item_text(index), false)


func _set_key(key: String, variable: StringName, is_typing: bool) -> void:
	var entries := _entries()
	entries[variable] = key
	emit_changed(get_edited_property(), entries, "", is_typing)


func _remove(variable: StringName) -> void:
	var entries := _entries()
	entries.erase(variable)
	emit_changed(get_edited_property(), entries)


## A copy, since the undo history keeps the dictionary that the node has now.
func _entries() -> Dictionary[StringName, StringName]:
	return get_edited_object().get(get_edited_property()).duplicate()
