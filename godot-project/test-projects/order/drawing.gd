extends RefCounted
## Reads a tree as a page draws it: names and their notes, and beside them what it "prints:".
##
## Notes are separated by commas. A line that starts with "then:" is GDScript, in which the nodes go
## by their names, and the page then lists only what is printed from there on.
## A tree that prints nothing says "(nothing)".

## Each has a `name`, its `notes`, and the name of its `parent`, which is empty for a root.
var rows: Array[Dictionary] = []
var actions := PackedStringArray()
var prints := []


func _init(block: String):
	var column := block.find("prints:")
	var branch := [""]
	for line in block.split("\n", false):
		var drawn := line.left(column).strip_edges(false)
		var words := line.substr(column + "prints:".length()).strip_edges()
		if words and words != "(nothing)":
			prints.append(words)
		if drawn.begins_with("then:"):
			actions.append(drawn.trim_prefix("then:").strip_edges())
		elif drawn:
			var parts := RegEx.create_from_string("^(\\W*)(\\w+) *(.*)").search(drawn).strings
			branch.resize(parts[1].length() / 4 + 1)
			rows.append(
				{"name": parts[2], "notes": parts[3].split(", ", false), "parent": branch[-1]}
			)
			branch.append(parts[2])
