# shellcheck shell=bash
# Running exports under valgrind.
source "$(dirname "${BASH_SOURCE[0]}")/../engine/debian.sh"

# need_valgrind: also gets the symbols that it needs for the release template's libc.
need_valgrind() {
  local engine
  need_program valgrind
  need_release_template
  engine=$(dirname "$GODOT_TEMPLATE")
  if [[ -d $engine/root ]]; then "$root/scripts/engine/get-libc-symbols" "$engine"; fi
}

# count_all SCRIPT: prints the case's rows, and for each measure a sample and its floor.
count_all() {
  local side dumps part measure operations profiles=${exports:?}/profiles
  need_valgrind
  mkdir -p "$profiles"
  for side in $(sides_of "$1"); do
    dumps=$(mktemp -d "${work:?}/dumps.XXXXXX")
    TIMEOUT=3600 run_logged "$dumps/log" valgrind --tool=callgrind --instr-atstart=no --dump-before=getpid --compress-strings=no \
      --callgrind-out-file="$dumps/part" "$exports/$side/bench" --headless -- "res://$1" --count || return
    # A row whose samples the case records by itself has no count.
    awk -F '\t' 'NR == FNR { if ($1 == "counted") counted[$2]; next } $3 in counted' "$dumps/log" "$dumps/log" |
      sed -n 's/\t[mnu]s$/\tinstructions/p'
    # Each measure is between two dumps, and the engine may have made others as it started.
    part=$(($(find "$dumps" -name 'part.*' | wc -l) - 2 * $(grep -c '^counted' "$dumps/log")))
    while IFS=$'\t' read -r _ measure operations; do
      part=$((part + 2))
      cp "$dumps/part.$part" "$profiles/${measure//[^[:alnum:]]/_}"
      awk -v measure="$measure" -v operations="$operations" '
        /^ob=/ { is_ours = /libheirloom/ }
        /^calls=/ { getline; next }
        /^[0-9+*-]/ { all += $2; if (!is_ours) floor += $2 }
        END { printf "sample\t%s\t%f\nfloor\t%s\t%f\n", measure, all / operations, measure, floor / operations }
      ' "$dumps/part.$part"
    done < <(grep '^counted' "$dumps/log")
  done
}
