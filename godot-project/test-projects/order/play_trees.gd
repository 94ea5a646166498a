extends SceneTree
## Builds each tree that a page draws beside "prints:", and compares what it prints.
##
## drawing.gd describes the layout, and nodes.gd and modules.gd list the notes. Only the first root
## is added to the scene tree.

const Drawing := preload("drawing.gd")
const Modules := preload("modules.gd")
const Nodes := preload("nodes.gd")
const Source := preload("source.gd")
## These count only in a tree that lists one of them.
const OPTIONAL_STEPS := ["_ready", "register"]
## How long modules get to start or stop. One that awaits longer is still under way at "then:".
const MODULE_FRAMES := 20

## Those of the tree that is being played, by name.
var nodes := {}
var _printed := []


func _initialize():
	await process_frame
	var page := FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	var blocks := RegEx.create_from_string("(?s)```text\\n([^\\n]*prints:.*?)```").search_all(page)
	for block in blocks:
		var drawing := Drawing.new(block.get_string(1))
		var got := _without_unlisted_steps(await _play(drawing), drawing.prints)
		if got != drawing.prints:
			push_error("This tree prints %s:\n%s" % [got, block.get_string(1)])
	print("Played %d trees" % blocks.size())
	quit()


func say(who, words):
	_printed.append("%s %s" % [who, words])


func _play(drawing: Drawing) -> Array:
	var modules := Modules.new(drawing.rows.filter(Modules.is_module))
	nodes = _build(drawing.rows.filter(func(row): return not Modules.is_module(row)), modules)
	var frames := MODULE_FRAMES if nodes.has("Host") else 0
	_printed.clear()
	root.add_child(nodes.values()[0])
	await _wait(modules.seconds_to_fail, frames)
	if drawing.actions:
		_printed.clear()
		var parameters := ", ".join(nodes.keys())
		var source := "func act(%s):\n\t%s" % [parameters, "\n\t".join(drawing.actions)]
		var actor = Source.compile(source).new()
		await actor.callv("act", nodes.values())
	await _wait(0.0, frames + 2)
	var printed := _printed.duplicate()
	for node in nodes.values():
		if is_instance_valid(node):
			node.free()
	await _wait(0.0, frames)
	return printed


## The nodes by name.
func _build(rows: Array, modules: Modules) -> Dictionary:
	var built := {}
	for row in rows:
		var node := modules.make_host(row.notes) if row.name == "Host" else Nodes.make(row.notes)
		node.name = row.name
		built[row.name] = node
		if row.parent:
			built[row.parent].add_child(node)
	return built


func _wait(seconds: float, frames: int):
	var end := Time.get_ticks_msec() + seconds * 1000
	while Time.get_ticks_msec() < end:
		await process_frame
	for frame in frames:
		await process_frame


func _without_unlisted_steps(printed: Array, listed: Array) -> Array:
	for step in OPTIONAL_STEPS:
		if step not in "".join(listed):
			printed = printed.filter(func(line): return step not in line)
	return printed
