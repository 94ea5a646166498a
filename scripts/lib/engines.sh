# shellcheck shell=bash
# Finds each engine, or fetches it into the cache. Every function exports what it found.
source "$(dirname "${BASH_SOURCE[0]}")/../engine/debian.sh"

tested_godot=4.6.3
# A machine that reaches only Debian's packages takes the version that they have.
fetched_godot=$(on_debian && echo debian || echo "$tested_godot")

# need_godot: sets GODOT, the editor build, and GODOT_VERSION, such as 4.6.3.
need_godot() {
  [[ -n ${GODOT_VERSION:-} && -n ${GODOT:-} ]] && return
  GODOT=${GODOT:-$(command -v godot4 || command -v godot || true)}
  if [[ -z $GODOT ]]; then
    "$root/scripts/engine/get-godot" "$cache/godot" "$fetched_godot"
    GODOT=$cache/godot/godot
  fi
  command -v "$GODOT" >/dev/null || die "GODOT is '$GODOT', which is not a program."
  GODOT=$(realpath "$(command -v "$GODOT")")
  GODOT_VERSION=$(version_of "$GODOT")
  [[ $GODOT_VERSION =~ ^4\.([5-9]|[1-9][0-9]) ]] ||
    die "Heirloom needs Godot 4.5 or later, and $GODOT is '$GODOT_VERSION'. Set GODOT to another."
  [[ $GODOT_VERSION == "$tested_godot" ]] ||
    say "Note: this is Godot $GODOT_VERSION. Heirloom was tested with $tested_godot."
  export GODOT GODOT_VERSION
}

# need_release_template: sets GODOT_TEMPLATE, the release export template that matches GODOT.
need_release_template() {
  need_godot
  [[ -n ${GODOT_TEMPLATE:-} ]] && return
  local installed=${XDG_DATA_HOME:-$HOME/.local/share}/godot/export_templates/$GODOT_VERSION.stable
  for GODOT_TEMPLATE in "$(dirname "$GODOT")/godot-template-release" "$installed/linux_release.$(uname -m)"; do
    [[ -x $GODOT_TEMPLATE ]] && export GODOT_TEMPLATE && return
  done
  "$root/scripts/engine/get-godot" "$cache/godot" "$fetched_godot" --template
  export GODOT_TEMPLATE=$cache/godot/godot-template-release
  [[ $(version_of "$GODOT_TEMPLATE") == "$GODOT_VERSION" ]] ||
    die "Godot $GODOT_VERSION has no export templates. Install them, or set GODOT_TEMPLATE to the release one."
}

# need_godot_dotnet: sets GODOT_DOTNET, and puts on PATH a dotnet that can build Godot projects.
need_godot_dotnet() {
  if [[ -z ${GODOT_DOTNET:-} ]]; then
    "$root/scripts/engine/build-godot-dotnet" "$cache/godot-dotnet"
    # shellcheck source=/dev/null
    source "$cache/godot-dotnet/env"
    export GODOT_DOTNET=$cache/godot-dotnet/godot
  fi
  command -v "$GODOT_DOTNET" >/dev/null || die "GODOT_DOTNET is '$GODOT_DOTNET', which is not a program."
  command -v dotnet >/dev/null || die "GODOT_DOTNET is set, but dotnet is not on PATH. Install the .NET 8 SDK."
}

# version_of ENGINE: prints the numbers of its version.
version_of() {
  timeout 60 "$1" --headless --version | sed -n 's/^\([0-9][0-9.]*\)\..*/\1/p'
}
