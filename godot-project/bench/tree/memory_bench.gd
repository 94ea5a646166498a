extends "tree_case.gd"
## Resident memory for each of 100,000 nodes, in a process that has freed nothing yet.

const NODES := 100_000


func _rows() -> void:
	difference("memory of a dependent - hand-wired", "injected", "by hand", "<= 400", "bytes")


func _with_addon() -> void:
	await _measure("injected")


func _without_addon() -> void:
	await _measure("by hand")


func _measure(way: String) -> void:
	var parent := add_level(10)
	var before := _resident_bytes()
	await populate(parent, NODES)
	record(way, float(_resident_bytes() - before) / NODES)
	expect_uses(NODES)


# Godot's own counter reads 0 in a release export, and would not see the library's allocations.
func _resident_bytes() -> int:
	var totals := FileAccess.open("/proc/self/smaps_rollup", FileAccess.READ)
	totals.get_line()
	var line := totals.get_line()
	expect(line.begins_with("Rss:"), "the kernel reports resident memory")
	return line.to_int() * 1024
