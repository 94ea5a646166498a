# shellcheck shell=bash
# Builds Godot C# projects. Source this after godot.sh or suite.sh, and call need_godot_dotnet first.

# build_csharp PROJECT [OPTION]...: compiles it as the editor's Build button does, and fails on a warning.
# The project gets the .csproj that Godot would create. Options go to `dotnet build`.
build_csharp() {
  local project=$1
  shift
  cat >"$project/Game.csproj" <<PROJECT
<Project Sdk="Godot.NET.Sdk/$(version_of "$GODOT_DOTNET")">
  <PropertyGroup>
    <TargetFramework>net8.0</TargetFramework>
    <EnableDynamicLoading>true</EnableDynamicLoading>
  </PropertyGroup>
</Project>
PROJECT
  grep -q '^\[dotnet\]' "$project/project.godot" ||
    printf '\n[dotnet]\n\nproject/assembly_name="Game"\n' >>"$project/project.godot"
  quietly timeout 600 dotnet build "$project/Game.csproj" --disable-build-servers --verbosity quiet -warnaserror "$@"
}

# run_dotnet_editor PROJECT OPTION...: such as --import. Fails on an error or a warning, except those in which the
# engine that is built here names what it was built without.
run_dotnet_editor() {
  local project=$1 log=${work:?}/editor.log own='without fontconfig|Occlusion culling|Some locales|editor theme color'
  shift
  mkdir -p "$project/.godot"
  echo res://addons/heirloom/heirloom.gdextension >"$project/.godot/extension_list.cfg"
  if TIMEOUT=300 run_logged "$log" "$GODOT_DOTNET" --headless --path "$project" "$@" &&
    ! grep -aE "${log_faults:?}" "$log" | grep -avE "$own" >/dev/null; then return; fi
  cat "$log" >&2
  return 1
}
