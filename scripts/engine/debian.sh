# shellcheck shell=bash
# Sourced by the scripts beside it: an apt of its own for the Debian suite that ships Godot 4.
# It uses this machine's Debian mirror and keyring, and keeps that suite out of the system.

source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

SUITE=${GODOT_DEBIAN_SUITE:-forky}

on_debian() { grep -qsx ID=debian /etc/os-release; }

# private_apt_init DIR: keeps that suite's package lists under DIR.
private_apt_init() {
  APT_DIR=$1
  local codename mirror
  codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016  # $(REPO_URI) is apt's own placeholder
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $codename" | sed -n 1p)
  [[ -n $mirror ]] || die "no Debian mirror is configured on this machine."

  mkdir -p "$APT_DIR"/{lists/partial,cache/archives/partial,none}
  : >"$APT_DIR/status"
  for kind in deb deb-src; do
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $SUITE main"
  done >"$APT_DIR/sources.list"
  private_apt update
}

private_apt() {
  apt-get -qq -y \
    -o Dir::Etc::sourcelist="$APT_DIR/sources.list" -o Dir::Etc::sourceparts="$APT_DIR/none" \
    -o Dir::State::lists="$APT_DIR/lists" -o Dir::State::status="$APT_DIR/status" \
    -o Dir::Cache="$APT_DIR/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

# need PACKAGE...: installs those of this machine's own Debian packages that are missing.
need() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  say "Installing $*..."
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" apt-get -qq -y install "$@" >/dev/null
}

# need_program PROGRAM [PACKAGE]...: unless it is on PATH, installs those packages, or the one of its name.
need_program() {
  command -v "$1" >/dev/null && return
  on_debian || die "$1 is not installed."
  (($# == 1)) || shift
  need "$@"
}
