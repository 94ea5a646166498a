@tool
extends RefCounted
## Words the check's results for the dock's two reports.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const KINDS := {
	"fault": {"title": "Faults", "icon": "StatusError", "note": ""},
	"requirement":
	{"title": "Requirements", "icon": "ArrowUp", "note": "Needed from outside this scene."},
	"unverified":
	{"title": "Unverified", "icon": "StatusWarning", "note": "Code may supply these."},
}

## The extension's `HeirloomSceneCheck`, which is hidden from scripts.
var _check: RefCounted
var _root: Node
var _line_at_start := RegEx.create_from_string("^(res://.+?):(\\d+): ")


func _init(check: RefCounted, root: Node) -> void:
	_check = check
	_root = root


## The section for these entries, if they need one.
static func of_kind(kind: String, entries: Array) -> Array[Dictionary]:
	if entries:
		var title := "%s (%d)" % [KINDS[kind].title, entries.size()]
		return [{"title": title, "note": KINDS[kind].note, "entries": entries}]
	if kind == "fault":
		return [{"title": "", "entries": [_entry("StatusSuccess", "No faults")]}]
	return []


## The scene's faults, requirements and unverified dependencies.
func of_scene() -> Array[Dictionary]:
	if not _root:
		return [note("Open a scene to see its wiring.")]
	var findings: Array[Dictionary] = _check.findings()
	var sections: Array[Dictionary] = []
	for kind: String in KINDS:
		var entries := findings.filter(
			func(finding: Dictionary) -> bool: return finding.kind == kind
		)
		sections.append_array(of_kind(kind, entries.map(finding_entry)))
	return sections


## Who answers each dependency of the node, and who uses it or what it provides.
func of_node(node: Node) -> Array[Dictionary]:
	if not _root or not node or not (node == _root or _root.is_ancestor_of(node)):
		return [note("Select a node to see who answers it, and who uses it.")]
	# Its dependencies are its parent's.
	if node is HeirloomDependent and node != _root:
		node = node.get_parent()
	var path := str(_root.get_path_to(node))
	var lists := {
		"%s depends on": _check.dependencies_of(path).map(_dependency_entry),
		"%s provides": _check.bindings_of(path).map(_binding_entry),
		"%s is used by": _check.users_of(path).map(_user_entry),
	}
	var sections: Array[Dictionary] = []
	for title: String in lists:
		if lists[title]:
			sections.append({"title": title % node.name, "entries": lists[title]})
	if sections.is_empty():
		sections.append(note("%s has no dependencies, and nothing here uses it." % node.name))
	return sections


## An entry for anything with a `node` and a `message`. It is a fault unless it has a `kind`.
func finding_entry(finding: Dictionary) -> Dictionary:
	var icon: String = KINDS[finding.get("kind", "fault")].icon
	var entry := _entry(icon, name_of(finding.node), finding.message, finding.node)
	var place := _line_at_start.search(finding.message)
	if place:
		entry.target = {"file": place.strings[1], "line": place.strings[2].to_int()}
	return entry


## What to call the node at this path.
func name_of(path: String) -> String:
	if path == "..":
		return "The scene's parent"
	return str(_root.name) if path == "." and _root else path


## A section that is one line of text.
func note(text: String) -> Dictionary:
	return {"title": "", "note": text, "entries": []}


func _dependency_entry(wire: Dictionary) -> Dictionary:
	var icon := "StatusSuccess" if wire.sources else "GuiRadioUnchecked"
	if wire.kind:
		icon = KINDS[wire.kind].icon
	var source: String = wire.sources[0] if wire.sources else ""
	var text: String = wire.text.trim_prefix("failed: ")
	return _entry(icon, _before_key(wire), text, source).merged({"key": wire.key})


func _binding_entry(binding: Dictionary) -> Dictionary:
	var entry := _entry("ArrowDown", "", "as a fallback" if binding.fallback else "")
	return entry.merged({"key": binding.key})


func _user_entry(wire: Dictionary) -> Dictionary:
	return _entry("Slot", name_of(wire.node), "%s`%s`" % [_before_key(wire), wire.key], wire.node)


func _before_key(wire: Dictionary) -> String:
	if wire.variable == wire.key:
		return ""
	var relation: String = "" if wire.relation == "provider" else wire.relation + " "
	return "%s: %s" % [wire.variable, relation]


static func _entry(icon: String, title: String, text := "", target := "") -> Dictionary:
	# Autoloads, and whatever the scene will be put in, are not in the editor's tree.
	var is_here := target != "" and not target.begins_with("/") and target != ".."
	var place := {"file" if target.begins_with("res://") else "node": target}
	return {"icon": icon, "title": title, "text": text, "target": place if is_here else {}}
