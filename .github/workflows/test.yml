name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Keep the engines
        uses: actions/cache@v5
        with:
          path: ~/.cache/heirloom
          key: engines-${{ hashFiles('scripts/engine/**', 'scripts/lib/engines.sh', 'scripts/lib/linters.sh') }}
      - run: .ci/run

  # The job above has Debian's Godot and the C# tests. These have the oldest and the newest version.
  other-versions:
    strategy:
      fail-fast: false
      matrix:
        godot: ["4.5", "4.7"]
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: apt-get update && apt-get install -y unzip
      - run: scripts/engine/get-godot /opt/godot ${{ matrix.godot }} --template
      - run: GODOT=/opt/godot/godot scripts/test
