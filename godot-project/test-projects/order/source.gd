extends RefCounted
## Turns a drawing's notes into scripts.


## `meanings` maps the pattern of each known note to its code.
static func from_notes(notes: PackedStringArray, meanings: Dictionary) -> String:
	var source := ""
	for note in notes:
		var patterns := meanings.keys().map(func(it): return RegEx.create_from_string("^%s$" % it))
		var found := patterns.find_custom(func(it): return it.search(note) != null)
		if found < 0:
			push_error('The note "%s" is none of %s.' % [note, meanings.keys()])
		else:
			source += patterns[found].sub(note, meanings.values()[found]) + "\n"
	return source


static func compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script
