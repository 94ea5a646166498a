extends BenchCase
## What the tree's cases share: the same level in both exports, wired in each one's way.

const BATCH := 2000

## The script of a node with three dependencies: injected with the addon, hand-wired without.
var consumer: GDScript = _by_export("dependent.gd", "hand_wired.gd")

var _level: GDScript = _by_export("provider.gd", "holder.gd")


## Adds a level, and returns the node whose children are [param depth] levels below it.
func add_level(depth: int, level := _level) -> Node:
	var parent: Node = level.new()
	add_child(parent)
	for i in depth - 1:
		var child := Node2D.new()
		parent.add_child(child)
		parent = child
	return parent


## Adds [param count] consumers, a batch to a frame. Returns the nanoseconds of each add_child.
func populate(parent: Node, count: int) -> float:
	var microseconds := 0
	for added in range(0, count, BATCH):
		var nodes := make(consumer, mini(BATCH, count - added))
		var start := Time.get_ticks_usec()
		add_all(parent, nodes)
		microseconds += Time.get_ticks_usec() - start
		await next_frame()
	return microseconds * 1000.0 / count


## Checks that [param count] nodes have used the score since the last check.
func expect_uses(count: int) -> void:
	var uses: int = Services.score.points
	expect(uses == count, "%d nodes use the score, not %d" % [count, uses])
	Services.score.points = 0


func free_levels() -> void:
	free_all(get_children())
	await next_frame()


static func _by_export(with_addon: String, without_addon: String) -> GDScript:
	return load("res://tree/" + (with_addon if OS.has_feature("with_addon") else without_addon))
