#!/usr/bin/env bash
# A real frame: the demo in a release export, with 500 enemies of which ten die and ten spawn in each.
source "$(dirname "$0")/../../../scripts/lib/godot.sh"
need_godot

project=$(scratch_project godot-project/demo)
cp "$(dirname "$0")/crowd.gd" "$project/"
printf '[autoload]\nCrowd="*res://crowd.gd"\n' >>"$project/project.godot"
import_project "$project"
export_release "$project" "$work/crowd/demo"
for ((launch = 0; launch < ${BENCH_LAUNCHES:-3}; launch++)); do
  EXPECT='^finished' run_godot "$work/crowd/demo" --headless --fixed-fps 60
done
