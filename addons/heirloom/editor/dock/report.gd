@tool
extends RichTextLabel
## A list of headings and entries, where a click on an entry leads to its place. It takes
## no BBCode, so names and messages are always shown as they are.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

## Of each section, since a label of thousands would stall the editor.
const MOST_ENTRIES := 100

var _shown := []


func _init() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	selection_enabled = true
	context_menu_enabled = true
	meta_underlined = false
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	meta_clicked.connect(_go_to)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_draw_sections.call_deferred()


## A section has a `title`, `entries`, and perhaps a `note`. An entry has an editor `icon`, a
## `title` that a `key` may follow, a `text`, and a `target`, which is empty or has a `file`, a
## `node` or a `line`. In a text or a note, names in backticks are shown as code.
func show_sections(sections: Array[Dictionary]) -> void:
	if sections != _shown:
		_shown = sections
		_draw_sections()


func _draw_sections() -> void:
	var scrolled := get_v_scroll_bar().value
	clear()
	for section: Dictionary in _shown:
		if get_total_character_count() > 0:
			_add_gap(1.0)
		if section.title:
			push_font(get_theme_font("bold", "EditorFonts"))
			add_text(section.title)
			pop()
			newline()
		if section.get("note"):
			_add_line(section.note)
		for entry: Dictionary in section.entries.slice(0, MOST_ENTRIES):
			_add_entry(entry)
		if section.entries.size() > MOST_ENTRIES:
			_add_line("…and %d more." % (section.entries.size() - MOST_ENTRIES))
	get_v_scroll_bar().set_value.call_deferred(scrolled)


func _add_entry(entry: Dictionary) -> void:
	_add_gap(0.25)
	push_context()
	if entry.target:
		push_meta(entry.target, META_UNDERLINE_NEVER)
	var side := get_theme_constant("class_icon_size", "Editor")
	add_image(get_theme_icon(entry.icon, "EditorIcons"), side, side)
	push_color(get_theme_color("font_hover_color", "Editor"))
	add_text(" " + entry.title)
	push_color(_code_color())
	add_text(entry.get("key", ""))
	pop_context()
	newline()
	if entry.text:
		push_context()
		push_indent(1)
		if entry.target:
			push_meta(entry.target, META_UNDERLINE_NEVER)
		push_color(_quiet_color())
		_add_words(entry.text)
		pop_context()
		newline()


func _add_line(words: String) -> void:
	push_color(_quiet_color())
	_add_words(words)
	pop()
	newline()


func _add_words(words: String) -> void:
	var parts := words.split("`") if words.count("`") % 2 == 0 else PackedStringArray([words])
	for index: int in parts.size():
		push_context()
		if index % 2 == 1:
			push_color(_code_color())
		add_text(parts[index])
		pop_context()


func _add_gap(lines: float) -> void:
	push_font_size(maxi(1, roundi(get_theme_font_size("normal_font_size") * lines * 0.5)))
	add_text(" ")
	pop()
	newline()


func _code_color() -> Color:
	return get_theme_color("accent_color", "Editor").lerp(_quiet_color(), 0.25)


func _quiet_color() -> Color:
	return get_theme_color("font_color", "Editor")


func _go_to(target: Dictionary) -> void:
	var file: String = target.get("file", "")
	if file and not ResourceLoader.exists(file):
		return
	if file.get_extension().to_lower() in ["tscn", "scn"]:
		EditorInterface.open_scene_from_path(file)
		# The editor gives a scene its old selection back a frame later.
		await get_tree().process_frame
	elif file:
		_open(load(file), target.get("line", 0))
		return
	var root := EditorInterface.get_edited_scene_root()
	if root and target.has("node") and file in ["", root.scene_file_path]:
		_select(target.node, root)


func _open(resource: Resource, line: int) -> void:
	if resource is Script:
		EditorInterface.set_main_screen_editor("Script")
		EditorInterface.edit_script(resource, line if line > 0 else -1)
	elif resource:
		EditorInterface.edit_resource(resource)


func _select(path: String, root: Node) -> void:
	var node := root.get_node_or_null(path)
	if not node:
		return
	# The Scene dock doesn't list the inside of an instance, unless its children are editable.
	while node != root and not _is_listed(node, root):
		node = node.get_parent()
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)


func _is_listed(node: Node, root: Node) -> bool:
	if node == root:
		return true
	var is_open := node.owner and (node.owner == root or root.is_editable_instance(node.owner))
	return is_open and _is_listed(node.get_parent(), root)
