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
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Keep the engines
        uses: actions/cache@v4
        with:
          path: ~/.cache/heirloom
          key: engines-${{ hashFiles('scripts/engine/**', 'scripts/lib/engines.sh', 'scripts/lib/linters.sh') }}
      - run: .ci/run
