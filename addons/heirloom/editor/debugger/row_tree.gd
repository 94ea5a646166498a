@tool
extends Tree
## A tree that is updated in place, so that what the user has opened, selected and scrolled to
## stays put from one snapshot to the next.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const TITLES: PackedStringArray = ["Name", "State", "Details"]
const STATE_COLORS := {
	"failed": "error_color",
	"aborted": "error_color",
	"waiting": "warning_color",
	"reserved": "warning_color",
	"starting": "warning_color",
	"enabling": "warning_color",
	"loaded": "success_color",
	"provided": "success_color",
	"given": "success_color",
	"started": "success_color",
	"enabled": "success_color",
}


func _init() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	hide_root = true
	select_mode = SELECT_ROW
	columns = TITLES.size()
	column_titles_visible = true
	for column: int in columns:
		set_column_title(column, TITLES[column])
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_clip_content(column, true)
	set_column_expand_ratio(0, 2)
	set_column_expand(1, false)
	set_column_custom_minimum_width(1, roundi(100 * EditorInterface.get_editor_scale()))
	set_column_expand_ratio(2, 3)
	create_item()


## A row has `cells`, a text for each column, of which the first names it; `children`; and
## `open`, which says whether it is unfolded when it first shows or changes its state.
func show_rows(rows: Array) -> void:
	_update_children(get_root(), rows)


func _update_children(parent: TreeItem, rows: Array) -> void:
	var unused := {}
	for item: TreeItem in parent.get_children():
		unused.get_or_add(item.get_text(0), []).append(item)
	var previous: TreeItem = null
	for row: Dictionary in rows:
		var item: TreeItem = unused.get(row.cells[0], []).pop_front()
		if not item:
			item = parent.create_child()
			item.collapsed = not row.open
		if not previous and item != parent.get_first_child():
			item.move_before(parent.get_first_child())
		elif previous and item != previous.get_next():
			item.move_after(previous)
		_update_item(item, row)
		previous = item
	for items: Array in unused.values():
		for item: TreeItem in items:
			item.free()


func _update_item(item: TreeItem, row: Dictionary) -> void:
	var state: String = row.cells[1]
	if item.get_text(1) != state:
		item.collapsed = item.collapsed and not row.open
		item.set_custom_color(1, get_theme_color(STATE_COLORS.get(state, "font_color"), "Editor"))
		# A fault's remedy comes last, and must not be cut off.
		var wraps := state in ["failed", "waiting"]
		item.set_autowrap_mode(
			2, TextServer.AUTOWRAP_WORD_SMART if wraps else TextServer.AUTOWRAP_OFF
		)
	for column: int in columns:
		item.set_text(column, row.cells[column])
	_update_children(item, row.children)
