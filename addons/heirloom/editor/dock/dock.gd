@tool
extends VSplitContainer
## The Heirloom dock: the findings of the open scene or of the project above, and the selected
## node's wiring below.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const HeirloomProjectPage := preload("project_page.gd")
const HeirloomReport := preload("report.gd")
const HeirloomSections := preload("sections.gd")
const MOST_TOOLTIP_LINES := 20

var project := HeirloomProjectPage.new()

## The extension's `HeirloomSceneCheck`, which is hidden from scripts.
var _check: RefCounted
var _findings := HeirloomReport.new()
var _wiring := HeirloomReport.new()
var _fix := Button.new()
var _background_state := Label.new()
var _view_problems: Array[Dictionary] = []
## Why the button could not add a component, kept while the same ones are missing.
var _refusals: Array[Dictionary] = []
var _refused: Array[Dictionary] = []


func _init(check: RefCounted) -> void:
	_check = check
	name = "Heirloom"
	var pages := TabContainer.new()
	pages.theme_type_variation = "TabContainerInner"
	pages.size_flags_vertical = SIZE_EXPAND_FILL
	pages.size_flags_stretch_ratio = 1.8
	add_child(pages)
	var upper := VBoxContainer.new()
	upper.name = "Scene"
	pages.add_child(upper)
	pages.add_child(project)

	_findings.name = "Findings"
	_findings.accessibility_name = "The scene's findings"
	upper.add_child(_findings)

	_background_state.name = "BackgroundState"
	_background_state.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_background_state.hide()
	upper.add_child(_background_state)

	_fix.name = "Fix"
	_fix.text = "Add Missing Components"
	_fix.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_fix.pressed.connect(_add_missing_components)
	_fix.hide()
	upper.add_child(_fix)

	_wiring.name = "Wiring"
	_wiring.accessibility_name = "The selected node's wiring"
	add_child(_wiring)


func _ready() -> void:
	EditorInterface.get_selection().selection_changed.connect(_show_selection)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_fix.icon = get_theme_icon("Add", "EditorIcons")


## Shows the latest analysis.
func refresh() -> void:
	var words := _words()
	var missing: Array[Dictionary] = _check.missing_components()
	var sections := words.of_scene()
	if _refusals and missing == _refused:
		sections.push_front({"title": "Not added", "entries": _refusals.map(words.finding_entry)})
	if _view_problems:
		var entries := _view_problems.map(words.finding_entry)
		sections.append({"title": "Typed views (%d)" % entries.size(), "entries": entries})
	_findings.show_sections(sections)
	_show_selection()

	_fix.visible = not missing.is_empty()
	var lines: PackedStringArray = ["Adds these, and any that they need, as one undoable step:"]
	for component: Dictionary in missing.slice(0, MOST_TOOLTIP_LINES):
		lines.append("%s, under %s" % [component["class"], words.name_of(component.parent)])
	_fix.tooltip_text = "\n".join(lines)


## Shows what the check of modules is doing. An empty text hides the line.
func show_background_state(text: String) -> void:
	_background_state.text = text
	_background_state.visible = not text.is_empty()


## Lists the typed views that could not be generated: a `path` and a `message` for each.
func show_view_problems(problems: Array[Dictionary]) -> void:
	_view_problems.clear()
	for problem: Dictionary in problems:
		_view_problems.append({"node": problem.path, "message": problem.message})
	refresh()


func _show_selection() -> void:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	_wiring.show_sections(_words().of_node(selected[0] if selected.size() == 1 else null))


func _add_missing_components() -> void:
	var root := EditorInterface.get_edited_scene_root()
	_refusals = _check.add_missing_components(root)
	_check.analyse(root)
	_refused = _check.missing_components()
	refresh()


func _words() -> HeirloomSections:
	return HeirloomSections.new(_check, EditorInterface.get_edited_scene_root())
