# shellcheck shell=bash
# Prepares, exports and runs Godot projects. `work` is a folder of this command's, removed at exit.
# To use another engine for one call: GODOT=$GODOT_DOTNET prepare_project DIR
source "$(dirname "${BASH_SOURCE[0]}")/engines.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Godot exits 0 after a script error, a leak or a missing library, so only its log can tell.
log_faults='^(SCRIPT |SHADER |USER )?(ERROR|WARNING)|\[panic|panicked at|leaked at exit|Program crashed'

# need_addon: builds addons/heirloom, unless this run has already or was told not to.
need_addon() {
  [[ -n ${HEIRLOOM_BUILT:-} ]] || "$root/scripts/build" || return
  export HEIRLOOM_BUILT=1
}

# run_logged LOG COMMAND...: fails if the command does, or outlasts $TIMEOUT seconds (120).
run_logged() {
  local log=$1 limit=${TIMEOUT:-120} status=0
  shift
  GODOT_SILENCE_ROOT_WARNING=1 NO_COLOR=1 timeout --foreground --kill-after 5 "$limit" "$@" >"$log" 2>&1 </dev/null || status=$?
  case $status in
    0) ;;
    124) echo "Hung: stopped after $limit seconds." >>"$log" ;;
    *) echo "Exited with status $status." >>"$log" ;;
  esac
  return "$status"
}

# run_godot COMMAND...: prints the log. Fails as run_logged does, on any error, warning, panic or
# leak in the log, and if $EXPECT is set and no line matches it.
run_godot() {
  local log status=0
  log=$(mktemp "$work/log.XXXXXX")
  run_logged "$log" "$@" || status=1
  cat "$log"
  if grep -aEq "$log_faults" "$log"; then status=1; fi
  if [[ -n ${EXPECT:-} ]] && ! grep -aEq "$EXPECT" "$log"; then
    echo "Never printed '$EXPECT'."
    status=1
  fi
  return "$status"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  say "$output"
  return 1
}

# link_addon PROJECT: makes the addon its res://addons/heirloom.
link_addon() {
  mkdir -p "$1/addons"
  ln -sfn "$root/addons/heirloom" "$1/addons/heirloom"
}

# import_project PROJECT
import_project() {
  # Listing the extension beforehand saves the editor from reloading its scripts and its help.
  if [[ -f $1/addons/heirloom/heirloom.gdextension ]]; then
    mkdir -p "$1/.godot"
    echo res://addons/heirloom/heirloom.gdextension >"$1/.godot/extension_list.cfg"
  fi
  quietly run_godot "$GODOT" --headless --path "$1" --import
}

# prepare_project PROJECT: gets the engine, builds and links the addon, and imports.
prepare_project() {
  need_godot && need_addon && link_addon "$1" && import_project "$1"
}

# scratch_project [SOURCE]: prints the path of a copy of that project, or of an empty one, which
# holds its own copy of the addon and is not yet imported.
scratch_project() {
  local project
  project=$(mktemp -d "$work/project.XXXXXX")
  echo config_version=5 >"$project/project.godot"
  if (($#)); then
    tar -C "$1" --exclude ./.godot --exclude ./addons/heirloom -c . | tar -C "$project" -x
  fi
  mkdir -p "$project/addons"
  cp -R "$root/addons/heirloom" "$project/addons/"
  echo "$project"
}

# export_release PROJECT PROGRAM: exports an imported project with the release template.
# It writes the project's export_presets.cfg.
export_release() {
  need_release_template
  export_for Linux "$1" "$2" "$GODOT_TEMPLATE" "binary_format/architecture=\"$(uname -m | sed s/aarch64/arm64/)\""
}

# export_for PLATFORM PROJECT PROGRAM TEMPLATE [OPTION]...: the same, for any platform. With $SCENE set, it exports
# only that scene and what it needs. A PROGRAM that ends in .pck is only the pack, and needs no template.
export_for() {
  local platform=$1 selection='export_filter="all_resources"' mode=--export-release
  shift
  [[ $2 != *.pck ]] || mode=--export-pack
  [[ -z ${SCENE:-} ]] || selection=$'export_filter="scenes"\n'"export_files=PackedStringArray(\"$SCENE\")"
  mkdir -p "$(dirname "$2")"
  cat >"$1/export_presets.cfg" <<PRESET
[preset.0]
name="Release"
platform="$platform"
runnable=true
$selection
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="$3"
$(printf '%s\n' "${@:4}")
PRESET
  quietly run_godot "$GODOT" --headless --path "$1" "$mode" Release "$(realpath "$(dirname "$2")")/$(basename "$2")"
}

# check_types PROJECT: compiles a scratch project and its addons, with untyped declarations as errors.
check_types() {
  import_project "$1" || return
  printf '%s\n' '[debug]' 'gdscript/warnings/untyped_declaration=2' \
    'gdscript/warnings/exclude_addons=false' >>"$1/override.cfg"
  EXPECT='^Compiled' run_godot "$GODOT" --headless --path "$1" --script "$root/scripts/lib/compile_all.gd"
}
