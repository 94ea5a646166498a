extends "tree_case.gd"
## Adding and removing a node with three dependencies.

const Walker := preload("walker.gd")
const DEPTHS: Array[int] = [2, 10, 50]
const NODES := 1000
const ROUNDS := 7


func _rows() -> void:
	for depth in DEPTHS:
		var title := "add_child, %d levels down : hand-wired" % depth
		ratio(title, "add injected %d" % depth, "add by hand %d" % depth, "<= 1.2")
	ratio("remove_child : hand-wired", "remove injected 10", "remove by hand 10")
	ratio("GDScript ancestor walk : hand-wired", "add walker beside by hand", "add by hand 10")


func _with_addon() -> void:
	await _measure("injected")


func _without_addon() -> void:
	await _measure("by hand")


func _measure(way: String) -> void:
	var parents := DEPTHS.map(add_level)
	# Both exports run the walker, so that their rounds stay in step.
	var walker_parent := add_level(10, Walker.Holder)
	for i in ROUNDS:
		for level in DEPTHS.size():
			await _round("%s %d" % [way, DEPTHS[level]], consumer, parents[level])
		await _round("walker beside " + way, Walker, walker_parent)


func _round(measure: String, script: GDScript, parent: Node) -> void:
	var nodes := make(script, NODES)
	time_slices("add " + measure, nodes, func(some: Array[Node]) -> void: add_all(parent, some))
	expect_uses(NODES)
	await next_frame()
	time_slices(
		"remove " + measure, nodes, func(some: Array[Node]) -> void: remove_all(parent, some)
	)
	free_all(nodes)
	await next_frame()
