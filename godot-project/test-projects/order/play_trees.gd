extends SceneTree
## Builds each tree that a page draws beside "prints:", and compares what it prints.
##
## A node's notes are separated by commas. A line that starts with "then:" is GDScript, in which
## the nodes go by their names, and the page then lists only what is printed from there on.

const MARKERS := {
	"provides (\\w+)$": 'PROVIDE, "", 0) var score := $1.new()',
	"provides (\\w+) = null$": 'PROVIDE, "", 0) var score: $1',
	"uses (\\w+)$": 'INJECT, "", 0) var used: $1',
	"uses (\\w+) early$": 'INJECT, "early", 0) var used: $1',
	"uses sibling (\\w+)$": 'SIBLING, "path=$1", 0) var sibling: Node',
	"uses child (\\w+)$": 'CHILD, "path=$1", 0) var child: Node',
}
const CALLBACKS := """
func _ready():
	var used = get("used")
	Engine.get_main_loop().say(self, "_ready" + (", with the score" if used else ""))
func _loaded(): Engine.get_main_loop().say(self, "_loaded")
func _unloaded(): Engine.get_main_loop().say(self, "_unloaded")
"""

var _printed := PackedStringArray()


func _initialize():
	await process_frame
	var page := FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	var blocks := RegEx.create_from_string("(?s)```text\\n([^\\n]*prints:.*?)```").search_all(page)
	for block in blocks:
		await _play(block.get_string(1).split("\n", false))
	print("Played %d trees" % blocks.size())
	quit()


func say(node, words):
	_printed.append("%s %s" % [node.name, words])


func _play(lines):
	var column = lines[0].find("prints:")
	var expected := PackedStringArray()
	var nodes := {}
	var branch := []
	var action := ""
	for line in lines:
		var drawn = line.left(column).strip_edges(false)
		var words = line.substr(column + "prints:".length()).strip_edges()
		if words:
			expected.append(words)
		if drawn.begins_with("then:"):
			action += "\t%s\n" % drawn.trim_prefix("then:").strip_edges()
		elif drawn:
			var parts = RegEx.create_from_string("^(\\W*)(\\w+) *(.*)").search(drawn).strings
			var node = _compile("Node", _markers(parts[3]) + CALLBACKS)
			node.name = parts[2]
			nodes[parts[2]] = node
			branch.resize(parts[1].length() / 4)
			if branch:
				branch[-1].add_child(node)
			branch.append(node)
	_printed.clear()
	root.add_child(branch[0])
	if action:
		_printed.clear()
		var actor = _compile("RefCounted", "func act(%s):\n%s" % [", ".join(nodes.keys()), action])
		actor.callv("act", nodes.values())
	await process_frame
	await process_frame
	var shows_ready := "_ready" in "".join(expected)
	var got := Array(_printed).filter(func(line): return shows_ready or "_ready" not in line)
	if got != Array(expected):
		push_error("This tree prints %s:\n%s" % [got, "\n".join(lines)])
	for node in nodes.values():
		if is_instance_valid(node):
			node.free()


func _markers(notes):
	var source := ""
	for note in notes.split(", ", false):
		var patterns = MARKERS.keys().map(RegEx.create_from_string)
		var pattern = patterns.filter(func(it): return it.search(note))[0]
		source += "@export_custom(Heirloom.%s\n" % pattern.sub(note, MARKERS[pattern.get_pattern()])
	return source


func _compile(base, source):
	var script := GDScript.new()
	script.source_code = "extends %s\n%s" % [base, source]
	script.reload()
	return script.new()
