# shellcheck shell=bash
# Runs other platforms' code on Debian x86_64. `work` is the caller's temporary folder.
source "$(dirname "${BASH_SOURCE[0]}")/inspect.sh"
source "$root/scripts/engine/debian.sh"

arm64_root=$cache/godot-arm64/root
# shellcheck disable=SC2034  # the command for callers to run
godot_arm64=(qemu-aarch64 -L "$arm64_root" "$arm64_root/usr/bin/godot")

need_godot_arm64() (
  need qemu-user
  [[ -x $arm64_root/usr/bin/godot ]] && exit
  say "Downloading Debian's Godot for arm64 into $arm64_root..."
  export APT_CONFIG=${work:?}/arm64.conf
  echo 'APT::Architecture "arm64"; APT::Architectures { "arm64"; };' >"$APT_CONFIG"
  private_apt_init "$work/apt"
  private_apt install --download-only --no-install-recommends godot
  mkdir -p "$arm64_root.new"
  for deb in "$work"/apt/cache/archives/*.deb; do dpkg-deb -x "$deb" "$arm64_root.new"; done
  ln -sfn usr/lib "$arm64_root.new/lib"
  mv "$arm64_root.new" "$arm64_root"
)

# need_wine FOLDER: for the programs in that folder.
need_wine() {
  need wine wine64
  need_cross_toolchain
  zig cc -target x86_64-windows-gnu -O2 -o "$1/bcryptprimitives.dll" -shared "$root/scripts/packaging/bcryptprimitives.c"
  export WINEPREFIX=$cache/wine WINEDEBUG=-all,err+module
}

# shellcheck disable=SC2016,SC2034  # the command for callers to run, whose log has no carriage returns
wine=(bash -o pipefail -c 'wine "$@" 2>&1 | tr -d "\r"' wine)
