class_name GrowthCase
extends BenchCase
## Compares some work at two sizes.

const ROUNDS := 3

## Title → the small size, the large size, the target, and a function of a size. That sets the work
## up below this node, and returns it as a Callable.
var works: Dictionary[String, Array] = {}


func _rows() -> void:
	for title in works:
		var work := works[title]
		var sizes := "%s, %d : %d" % [title, work[1], work[0]]
		ratio(sizes, title + str(work[1]), title + str(work[0]), work[2], "us")


func _with_addon() -> void:
	for title in works:
		for i in ROUNDS:
			for size: int in works[title].slice(0, 2):
				var set_up: Callable = works[title][3]
				time(title + str(size), 1000, set_up.call(size))
				free_all(get_children())
				await next_frame()


func add(parent: Node, child: Node) -> Node:
	parent.add_child(child)
	return child
