extends "tree_case.gd"
## A frame in which nothing changes. With a hundred times the nodes, even one nanosecond of work
## for each would more than double it, so the target's margin only allows for noise.

const FEW := 200
const MANY := 20_000
const FRAMES := 100
const SAMPLES := 10
const ROUNDS := 2


func _rows() -> void:
	for state: String in ["loaded", "waiting"]:
		var title := "idle frame, 20,000 %s dependents : 200" % state
		ratio(title, "%s %d" % [state, MANY], "%s %d" % [state, FEW], "<= 1.2")


func _with_addon() -> void:
	for i in ROUNDS:
		for count: int in [FEW, MANY]:
			await populate(add_level(2), count)
			expect_uses(count)
			await _time_frames("loaded %d" % count)
			await free_levels()

			var parent := add_level(2)
			Heirloom.reserve(parent, BenchScore)
			await populate(parent, count)
			await _time_frames("waiting %d" % count)
			expect_uses(0)
			await free_levels()


func _time_frames(measure: String) -> void:
	var frame := get_tree().process_frame
	for sample in SAMPLES:
		var start := Time.get_ticks_usec()
		for i in FRAMES:
			await frame
		record(measure, (Time.get_ticks_usec() - start) * 1000.0 / FRAMES)
