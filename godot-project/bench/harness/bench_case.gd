class_name BenchCase
extends Node
## One benchmark: it records samples of named measures, and declares the rows that compare them.
##
## Every launch is a new process that runs one case. A case that overrides [method _without_addon]
## is compiled in both exports, so it must reach the addon only through [method load].

const SLICE := 100
## Instructions are counted for this sample of each measure, when caches have been filled.
const COUNTED_SAMPLE := 3

# Printing wakes the process that reads it, so lines are kept until the end of a round.
var _unprinted := PackedStringArray()
var _is_counting := "--count" in OS.get_cmdline_user_args()
var _turns: Dictionary[String, int] = {}


## Declares the table's rows, with [method ratio], [method difference] and [method figure].
func _rows() -> void:
	pass


## Records samples in the export that has the addon. May await.
func _with_addon() -> void:
	pass


## Records samples in the export that lacks it. May await.
func _without_addon() -> void:
	pass


## A row for the median of [param measure] over that of [param baseline].
## [param target] is such as "<= 1.2", "< 2" or ">= 3"; empty for none.
func ratio(title: String, measure: String, baseline: String, target := "", unit := "ns") -> void:
	_emit(["ratio", title, measure, baseline, target, unit])


## A row for the median of [param measure] less that of [param baseline].
func difference(
	title: String, measure: String, baseline: String, target: String, unit: String
) -> void:
	_emit(["difference", title, measure, baseline, target, unit])


## A row for the median of [param measure] itself, such as a count that must be "<= 0".
func figure(title: String, measure: String, target: String, unit: String) -> void:
	_emit(["figure", title, measure, "", target, unit])


## Records one sample. Keep each under a millisecond, so that a busy machine interrupts few.
func record(measure: String, value: float) -> void:
	_emit(["sample", measure, str(value)])


## Calls [param work], and records the nanoseconds that each of its [param operations] took.
func time(measure: String, operations: int, work: Callable) -> void:
	if _is_counting:
		_count(measure, operations, work)
		return
	var start := Time.get_ticks_usec()
	work.call()
	record(measure, (Time.get_ticks_usec() - start) * 1000.0 / operations)


## Calls [param work] with a slice of [param nodes] at a time, and records a sample for each slice.
func time_slices(measure: String, nodes: Array[Node], work: Callable) -> void:
	for start in range(0, nodes.size(), SLICE):
		var slice: Array[Node] = nodes.slice(start, start + SLICE)
		time(measure, slice.size(), work.bind(slice))


## Fails the benchmark unless [param condition] holds. A release export hides script errors, so
## every case checks that the work which it timed was really done.
func expect(condition: bool, expectation: String) -> void:
	if not condition:
		push_error("Expected that %s." % expectation)


## Makes [param count] nodes of a script or a native class.
func make(type: Variant, count: int) -> Array[Node]:
	var nodes: Array[Node] = []
	for i in count:
		@warning_ignore("unsafe_method_access")
		nodes.append(type.new())
	return nodes


func add_all(parent: Node, nodes: Array[Node]) -> void:
	for node in nodes:
		parent.add_child(node)


func remove_all(parent: Node, nodes: Array[Node]) -> void:
	for node in nodes:
		parent.remove_child(node)


func free_all(nodes: Array[Node]) -> void:
	for node in nodes:
		node.free()


## A scene of [param root], which is freed, and all below it.
func pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## Instantiates and adds [param count] of a scene, and then frees them.
func live_and_die(scene: PackedScene, parent: Node, count: int) -> void:
	var nodes: Array[Node] = []
	for i in count:
		nodes.append(scene.instantiate())
		parent.add_child(nodes[i])
	free_all(nodes)


## Call this between rounds. The engine runs its deferred calls, whose queue overflows if too many
## nodes enter in one frame, and then the other export runs until it calls this too.
func next_frame() -> void:
	await get_tree().process_frame
	print("\n".join(_unprinted))
	_unprinted.clear()
	if "--take-turns" in OS.get_cmdline_user_args():
		print("turn")
		OS.read_string_from_stdin()


# callgrind begins a new profile at each `getpid`.
func _count(measure: String, operations: int, work: Callable) -> void:
	_turns[measure] = _turns.get(measure, 0) + 1
	if _turns[measure] != COUNTED_SAMPLE:
		work.call()
		return
	OS.get_process_id()
	work.call()
	OS.get_process_id()
	_emit(["counted", measure, str(operations)])


func _emit(fields: PackedStringArray) -> void:
	_unprinted.append("\t".join(fields))
