#!/usr/bin/env bash
# A const call in the editor build, where it is checked, on states of three sizes.
source "$(dirname "$0")/../../../scripts/lib/godot.sh"
need_godot

# shellcheck disable=SC2119 # An empty project.
project=$(scratch_project)
cat >"$project/state.gd" <<'SCRIPT'
extends RefCounted
var entries := {}
static func _const_methods() -> Array[StringName]: return [&"count"]
func count() -> int: return entries.size()
SCRIPT
cat >"$project/main.gd" <<'SCRIPT'
extends SceneTree
func _initialize() -> void:
	for size in [10, 10_000, 100_000]:
		var state = load("res://state.gd").new()
		for i in size:
			state.entries[i] = [i, "entry"]
		var view = Heirloom.view(state)
		for frame in 20:
			await process_frame
			var start := Time.get_ticks_usec()
			for i in 100:
				assert(view.count() == size)
			print("sample\t%d\t%f" % [size, (Time.get_ticks_usec() - start) / 1000.0])
		print("figure\t100 const calls a frame, editor build, %d entries\t%d\t\t<= 4\tms" % [size, size])
	quit()
SCRIPT
import_project "$project"
EXPECT='^figure' run_godot "$GODOT" --headless --path "$project" -s main.gd
