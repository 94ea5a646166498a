#!/usr/bin/env bash
# What C# reads every frame, and a dependent's whole life, in Godot .NET with optimised C#. The cases are in
# project/Reading.cs and project/Lives.cs.
source "$(dirname "$0")/../../../scripts/lib/godot.sh"
source "$root/scripts/lib/csharp.sh"

if [[ -z ${GODOT_DOTNET:-} && ! -f ${cache:?}/godot-dotnet/env ]]; then
  say "Skipped: there is no Godot .NET. Set GODOT_DOTNET, or run scripts/test --all, which builds one."
  exit
fi
need_godot_dotnet
project=$(scratch_project "$(dirname "$0")/project")
build_csharp "$project" -p:Optimize=true
run_dotnet_editor "$project" --import
for ((launch = 0; launch < ${BENCH_LAUNCHES:-3}; launch++)); do
  EXPECT='^finished' run_godot "$GODOT_DOTNET" --headless --path "$project"
done
