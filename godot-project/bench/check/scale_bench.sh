#!/usr/bin/env bash
# The check on projects of 100 and 1,000 scenes. Each scene has a script and class of its own, and 41 nodes: ten instances
# of a shared entity. Starting the engine hides growth, so the check is also timed by itself, from inside.
source "$(dirname "$0")/../../../scripts/lib/godot.sh"
need_godot

# make_project SCENES
make_project() {
  local project scene copy
  # shellcheck disable=SC2119 # An empty project.
  project=$(scratch_project)
  echo 'class_name Health extends Node' >"$project/health.gd"
  printf '%s\n' 'extends Node' '@export_custom(Heirloom.SIBLING, "", 0) var health: Health' \
    '@export_custom(Heirloom.INJECT, "", 0) var lives: int' >"$project/hitbox.gd"
  printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://health.gd" id="1"]' \
    '[ext_resource type="Script" path="res://hitbox.gd" id="2"]' '[node name="Entity" type="Node2D"]' \
    '[node name="Look" type="Sprite2D" parent="."]' '[node name="Health" type="Node" parent="."]' \
    'script = ExtResource("1")' '[node name="Hitbox" type="Node" parent="."]' 'script = ExtResource("2")' \
    >"$project/entity.tscn"
  for ((scene = 1; scene < $1; scene++)); do
    printf '%s\n' "class_name Level$scene extends Node" '@export_custom(Heirloom.PROVIDE, "", 0) var lives: int = 3' \
      '@export_custom(Heirloom.PROVIDE, "", 0) var waves: Array[int] = []' \
      "@export_custom(Heirloom.PROVIDE, \"\", 0) var level: Level$scene = self" >"$project/level_$scene.gd"
    {
      printf '%s\n' '[gd_scene format=3]' "[ext_resource type=\"Script\" path=\"res://level_$scene.gd\" id=\"1\"]" \
        '[ext_resource type="PackedScene" path="res://entity.tscn" id="2"]' '[node name="Level" type="Node"]' \
        'script = ExtResource("1")'
      for copy in {1..10}; do echo "[node name=\"Entity$copy\" parent=\".\" instance=ExtResource(\"2\")]"; done
    } >"$project/level_$scene.tscn"
  done
  TIMEOUT=600 import_project "$project"
  mv "$project" "$work/$1"
}

cat >"$work/timed.gd" <<'SCRIPT'
extends "res://addons/heirloom/check.gd"
func _check() -> void:
	var began := Time.get_ticks_usec()
	super()
	print("Took ", (Time.get_ticks_usec() - began) / 1000.0)
SCRIPT

for scenes in 100 1000; do
  say "Making a project of $scenes scenes..."
  make_project $scenes
  cp "$work/timed.gd" "$work/$scenes/addons/heirloom/"
done

for ((launch = 0; launch < ${BENCH_LAUNCHES:-9}; launch++)); do
  for scenes in 100 1000; do
    began=$(date +%s%3N)
    log=$(EXPECT="^Checked $scenes scenes .*: 0 faults, 0 unverified, 1 requirement\." \
      run_godot "$GODOT" --headless --path "$work/$scenes" -s addons/heirloom/timed.gd) || die "$log"
    printf 'sample\tcommand %s\t%s\n' $scenes $(($(date +%s%3N) - began))
    printf 'sample\tcheck %s\t%s\n' $scenes "$(sed -n 's/^Took //p' <<<"$log")"
  done
done

printf 'ratio\t%s\t%s\t%s\t<= 12\tms\n' \
  '1,000 scenes : 100, the whole command' 'command 1000' 'command 100' \
  "the same, less the engine's start" 'check 1000' 'check 100'
