# shellcheck shell=bash
# Proves from a cross-built library's headers that its platform's loader can take it.
source "$(dirname "${BASH_SOURCE[0]}")/cross.sh"

entry_symbol=$(sed -n 's/^entry_symbol = "\(.*\)"/\1/p' "$root/heirloom.gdextension")

# inspect_library PLATFORM FILE
inspect_library() {
  case $1 in
    linux.x86_64) inspect_elf "$2" elf64-x86-64 ;;
    linux.arm64) inspect_elf "$2" elf64-littleaarch64 ;;
    windows.x86_64) inspect_dll "$2" ;;
    macos) inspect_dylib "$2" ;;
  esac
}

inspect_elf() {
  local headers newest
  headers=$(objdump_of "$1" --private-headers --dynamic-syms)
  has "$1" "file format $2" "$headers"
  has "$1" "\.text.* $entry_symbol\$" "$headers"
  needs_only "$1" '^(lib(c|m|dl|pthread)|ld-linux-.*)\.so' "$(sed -n 's/^ *NEEDED *//p' <<<"$headers")"
  newest=$({ echo "GLIBC_$glibc_floor" && grep -o 'GLIBC_[0-9.]*' <<<"$headers"; } | sort -V | tail -n 1)
  [[ $newest == "GLIBC_$glibc_floor" ]] || die "$1 needs $newest, which is newer than $glibc_floor."
}

inspect_dll() {
  local headers
  headers=$(objdump_of "$1" --private-headers)
  has "$1" "file format coff-x86-64" "$headers"
  has "$1" " $entry_symbol\$" "$headers"
  needs_only "$1" '^(api-ms-win-.*|kernel32|ntdll|bcryptprimitives|userenv|ws2_32)\.dll$' \
    "$(sed -n 's/^ *DLL Name: //p' <<<"$headers")"
}

inspect_dylib() {
  local arch headers
  for arch in x86_64 arm64; do
    headers=$(objdump_of "$1" --macho --arch "$arch" --private-headers --exports-trie)
    has "$1" "MH_MAGIC_64 +${arch^^} .* DYLIB" "$headers"
    has "$1" " _$entry_symbol\$" "$headers"
    has "$1" "minos $macos_floor\$" "$headers"
    needs_only "$1" '^(/usr/lib/|@rpath/libheirloom)' "$(sed -n 's/^ *name \(.*\) (offset.*/\1/p' <<<"$headers")"
  done
  # Apple's own processors run only signed code.
  has "$1" LC_CODE_SIGNATURE "$headers"
}

objdump_of() { "$toolchain/lib/rustlib/x86_64-unknown-linux-gnu/bin/llvm-objdump" "$@"; }

# has FILE PATTERN HEADERS
has() { grep -Eq -- "$2" <<<"$3" || die "the headers of $1 have nothing like '$2'."; }

# needs_only FILE PATTERN LIBRARIES
needs_only() {
  local others
  others=$(grep -Eiv -- "$2" <<<"$3") || return 0
  die "$1 needs libraries that a player may not have: ${others//$'\n'/, }."
}
