extends SceneTree
## Compiles a page's examples, and runs to its end the [code]_ready[/code] of each *_test.gd.

const AWAITED_TEST: String = """
extends "%s"
var _test_ended := false
func _ready() -> void:
	@warning_ignore("redundant_await")
	await super()
	_test_ended = true
"""


func _initialize() -> void:
	await process_frame
	for path: String in _scripts("res://"):
		load(path)
		if path.ends_with("_test.gd"):
			await _run(path)
	print("Examples work")
	quit()


func _scripts(folder: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with(".gd"):
			paths.append(folder + entry)
		elif entry.ends_with("/") and entry != "addons/":
			paths.append_array(_scripts(folder + entry))
	return paths


func _run(path: String) -> void:
	var script := GDScript.new()
	script.source_code = AWAITED_TEST % path
	if script.reload() != OK:
		push_error("%s must compile, extend a node and have a _ready." % path)
		return
	var test: Node = script.new()
	root.add_child(test)
	var patience: SceneTreeTimer = create_timer(10)
	while not test.get(&"_test_ended") and patience.time_left > 0:
		await process_frame
	if not test.get(&"_test_ended"):
		push_error("%s never reached the end of its _ready." % path)
	test.free()
