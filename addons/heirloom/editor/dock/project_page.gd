@tool
extends VBoxContainer
## The dock's page for the whole project: a button, and the report of the check that it starts.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

signal check_requested

const HeirloomReport := preload("report.gd")
const HeirloomSections := preload("sections.gd")
const LISTS := {"fault": "faults", "unverified": "unverified"}
const FAILURE := "The check gave no report. Run check.gd in a terminal to see why."

var _findings := HeirloomReport.new()
var _button := Button.new()
var _sections: Array[Dictionary] = []
var _summary := "Checks every scene and script, as they are saved."
var _is_stale := false


func _init() -> void:
	name = "Project"
	_findings.name = "ProjectFindings"
	_findings.accessibility_name = "The project's findings"
	add_child(_findings)
	_button.name = "CheckProject"
	_button.text = "Check Project"
	_button.pressed.connect(check_requested.emit)
	add_child(_button)
	_show()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_button.icon = get_theme_icon("Reload", "EditorIcons")


func show_running() -> void:
	_sections = []
	_summary = "Checking the project…"
	_is_stale = false
	_show()


## Takes what check.gd wrote.
func show_report(json: String) -> void:
	var parser := JSON.new()
	var is_report := parser.parse(json) == OK and parser.data is Dictionary
	_sections = []
	_summary = FAILURE
	if is_report and parser.data.has("faults"):
		_read(parser.data)
	_show()


## Notes that a file has changed.
func expire() -> void:
	_is_stale = true
	_show()


func _read(report: Dictionary) -> void:
	_summary = "Scenes: %d. Scripts: %d." % [report.scenes, report.scripts]
	for kind: String in LISTS:
		var entries: Array = report[LISTS[kind]].map(_entry.bind(kind))
		_sections.append_array(HeirloomSections.of_kind(kind, entries))
	if report.skipped:
		var entries: Array = report.skipped.map(
			func(file: String) -> Dictionary: return _entry({"file": file}, "unverified")
		)
		var title := "Skipped (%d)" % entries.size()
		_sections.append({"title": title, "note": "C# is not built.", "entries": entries})


func _entry(item: Dictionary, kind: String) -> Dictionary:
	var target := {"file": item.file}
	var title: String = item.file.trim_prefix("res://")
	if item.get("path"):
		target.node = item.path
		title += ": " + item.node
	elif item.get("line"):
		target.line = int(item.line)
		title += ":%d" % target.line
	var icon: String = HeirloomSections.KINDS[kind].icon
	return {"icon": icon, "title": title, "text": item.get("message", ""), "target": target}


func _show() -> void:
	var note := _summary + (" Files have changed since." if _is_stale and _sections else "")
	var sections: Array[Dictionary] = [{"title": "", "note": note, "entries": []}]
	_findings.show_sections(sections + _sections)
