@tool
extends VBoxContainer
## The debugger's Heirloom tab. It asks the game for snapshots, and only while it is visible.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const HeirloomRows := preload("rows.gd")
const HeirloomRowTree := preload("row_tree.gd")
const PAGES: PackedStringArray = ["Dependents", "Providers", "Modules"]
const LEAST_WAIT := 0.5
## A huge game is asked less often, so that answering takes a twentieth of its time.
const WAIT_PER_SECOND_SPENT := 20.0

var _session: WeakRef
var _snapshot := {}
var _pages := TabBar.new()
var _status := Label.new()
var _filter := LineEdit.new()
var _trees: Array[HeirloomRowTree] = []
var _timer := Timer.new()


func _init(session: EditorDebuggerSession) -> void:
	_session = weakref(session)
	name = "Heirloom"
	var bar := HBoxContainer.new()
	add_child(bar)

	_pages.name = "Pages"
	_pages.clip_tabs = false
	_pages.theme_type_variation = "TabBarInner"
	var frame := PanelContainer.new()
	frame.theme_type_variation = "PanelContainerTabbarInner"
	frame.add_child(_pages)
	bar.add_child(frame)
	for page: String in PAGES:
		_pages.add_tab(page)
		var tree := HeirloomRowTree.new()
		tree.name = page
		_trees.append(tree)
		add_child(tree)
	_pages.tab_changed.connect(_show.unbind(1))

	_status.name = "Status"
	_status.size_flags_horizontal = SIZE_EXPAND_FILL
	_status.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	bar.add_child(_status)

	_filter.name = "Filter"
	_filter.placeholder_text = "Filter by Path or Key"
	_filter.clear_button_enabled = true
	_filter.custom_minimum_size.x = 200 * EditorInterface.get_editor_scale()
	_filter.text_changed.connect(_ask.unbind(1))
	bar.add_child(_filter)

	_timer.timeout.connect(_ask)
	add_child(_timer)
	visibility_changed.connect(_follow_session)
	session.started.connect(_on_started)
	for change: Signal in [session.stopped, session.continued]:
		change.connect(_follow_session)
	session.breaked.connect(_follow_session.unbind(1))


func _ready() -> void:
	_show()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_filter.right_icon = get_theme_icon("Search", "EditorIcons")


## Shows what the game has sent.
func show_snapshot(snapshot: Dictionary) -> void:
	_snapshot = snapshot
	if not _timer.is_stopped():
		_timer.start(maxf(LEAST_WAIT, snapshot.seconds * WAIT_PER_SECOND_SPENT))
	_show()


func _on_started() -> void:
	_snapshot = {}
	_follow_session()


func _follow_session() -> void:
	if not is_inside_tree():
		return
	_timer.stop()
	if is_visible_in_tree() and _is_running():
		_timer.start(LEAST_WAIT)
		_ask()
	_show()


func _is_running() -> bool:
	var session: EditorDebuggerSession = _session.get_ref()
	return session and session.is_active() and not session.is_breaked()


func _ask() -> void:
	if _is_running():
		_session.get_ref().send_message("heirloom:request", [_filter.text])


func _show() -> void:
	var counts := [
		_snapshot.get("dependent_count", 0),
		_snapshot.get("provider_count", 0),
		HeirloomRows.module_count(_snapshot),
	]
	for page: int in PAGES.size():
		_pages.set_tab_title(page, PAGES[page] + (" (%d)" % counts[page] if _snapshot else ""))
		_trees[page].visible = page == _pages.current_tab
	var makers: Array[Callable] = [
		HeirloomRows.of_dependents, HeirloomRows.of_providers, HeirloomRows.of_modules
	]
	var rows: Array = makers[_pages.current_tab].call(_snapshot) if _snapshot else []
	_trees[_pages.current_tab].show_rows(rows)
	_status.text = _describe_state()
	_filter.editable = _is_running()


func _describe_state() -> String:
	var session: EditorDebuggerSession = _session.get_ref()
	if not session or not session.is_active():
		return (
			"As last seen before the game stopped"
			if _snapshot
			else "Run the game to see its wiring"
		)
	if session.is_breaked():
		return "Paused: this updates when the game goes on"
	if not _snapshot:
		return "Waiting for the game…"
	return "%d waiting, %d failed" % [_snapshot.waiting_count, _snapshot.failed_count]
