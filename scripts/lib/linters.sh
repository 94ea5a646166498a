# shellcheck shell=bash
source "$(dirname "${BASH_SOURCE[0]}")/../engine/debian.sh"

# need_linters: puts gdformat and gdlint on PATH, from a Python environment in the cache.
need_linters() {
  local venv=$cache/linters
  if [[ ! -x $venv/bin/gdformat ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || need_program python3-venv
    say "Installing gdtoolkit into $venv..."
    python3 -m venv "$venv"
    "$venv/bin/pip" --quiet install gdtoolkit==4.5.0
  fi
  export PATH=$venv/bin:$PATH
}
