# shellcheck shell=bash
# Builds the library for any desktop platform, with conda-forge's Rust and Zig as the linker.
# The toolchain and its build folder live in the cache, so every checkout shares them.
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

cross_rust=1.94.0
glibc_floor=2.28
macos_floor=11.0
toolchain=$cache/cross/rust-$cross_rust

need_cross_toolchain() {
  [[ -x $toolchain/zig/bin/cargo-zigbuild ]] && return
  [[ $(uname -sm) == "Linux x86_64" ]] || die "building for other platforms needs Linux x86_64."
  command -v micromamba >/dev/null || die "building for other platforms needs micromamba on PATH, to fetch their Rust."
  say "Installing Rust $cross_rust and Zig into $toolchain..."
  micromamba create --quiet --yes --prefix "$toolchain" --override-channels --channel conda-forge \
    {rust,rust-src,rust-std-{x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}}"=$cross_rust" >&2
  python3 -m venv "$toolchain/zig"
  "$toolchain/zig/bin/pip" --quiet install cargo-zigbuild==0.24.1 ziglang==0.15.2 >&2
}

# cross_build PLATFORM: builds the current folder's `heirloom` package, and prints the library's path.
cross_build() (
  local target artifact options=() flags=()
  export CARGO_TARGET_DIR=$cache/cross/target
  case $1 in
    linux.x86_64) target=x86_64-unknown-linux-gnu.$glibc_floor artifact=libheirloom.so ;;
    linux.arm64) target=aarch64-unknown-linux-gnu.$glibc_floor artifact=libheirloom.so ;;
    macos)
      target=universal2-apple-darwin artifact=libheirloom.dylib
      export MACOSX_DEPLOYMENT_TARGET=$macos_floor
      flags=("-Clink-arg=-Wl,-install_name,@rpath/libheirloom.macos.universal.dylib")
      # Signing an exported game adds a load command, which must not overwrite the code after the header.
      flags+=("-Clink-arg=-Wl,-headerpad_max_install_names")
      ;;
    windows.x86_64)
      target=x86_64-pc-windows-gnullvm artifact=heirloom.dll
      # conda-forge's standard library for Windows needs Microsoft's SDK, so this one is built from source.
      options=(-Zbuild-std)
      # The variable changes how macros are built: in a shared folder, every platform would rebuild everything.
      export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$cache/cross/target-windows
      # Otherwise the game would need libunwind.dll beside it.
      flags=(-Ctarget-feature=+crt-static)
      ;;
  esac
  # Source locations in the library should not spell out the builder's folders.
  flags+=("--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$cache/cross=build")
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
  export CARGO_ENCODED_RUSTFLAGS PATH=$toolchain/bin:$toolchain/zig/bin:$PATH
  cargo zigbuild --locked --release --package heirloom --target "$target" "${options[@]}" >&2 || exit
  echo "$CARGO_TARGET_DIR/${target%".$glibc_floor"}/release/$artifact"
)
