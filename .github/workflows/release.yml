name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/package --all
      - name: The tag names the version in Cargo.toml
        run: ls "dist/heirloom-${GITHUB_REF_NAME#v}.zip"
      - uses: actions/upload-artifact@v7
        with:
          name: zip
          path: dist/*.zip

  try:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, archive: linux.x86_64, program: Godot_v4.6.3-stable_linux.x86_64 }
          - { os: ubuntu-24.04-arm, archive: linux.arm64, program: Godot_v4.6.3-stable_linux.arm64 }
          - { os: windows-latest, archive: win64.exe, program: Godot_v4.6.3-stable_win64_console.exe }
          - { os: windows-11-arm, archive: windows_arm64.exe, program: Godot_v4.6.3-stable_windows_arm64_console.exe }
          - { os: macos-latest, archive: macos.universal, program: Godot.app/Contents/MacOS/Godot }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: zip
          path: dist
      - name: Get Godot
        run: |
          gh release download 4.6.3-stable --repo godotengine/godot --pattern "Godot_v4.6.3-stable_$ARCHIVE.zip" --output godot.zip
          unzip -q godot.zip -d ~/godot
        env:
          ARCHIVE: ${{ matrix.archive }}
          GH_TOKEN: ${{ github.token }}
      - run: unzip -q dist/*.zip -d godot-project/test-projects/ci
      - run: ~/godot/${{ matrix.program }} --headless -s addons/heirloom/ci.gd -- res://tests/run.tscn
        working-directory: godot-project/test-projects/ci

  draft:
    needs: [test, try]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: zip
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
