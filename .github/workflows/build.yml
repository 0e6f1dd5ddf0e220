# Checks every change on three systems. A tag such as v2.0.0 also gets a draft release with the packages.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Each new Rust brings new warnings, which ./check refuses. Raise this on purpose, with the containers below.
  RUSTUP_TOOLCHAIN: "1.95.0"

defaults:
  run:
    shell: bash

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --no-self-update
      - if: runner.os == 'Windows'
        run: choco install shellcheck --yes --no-progress
      - run: ./check

  package:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      matrix:
        include:
          # Debian 12, whose glibc is old enough for ./package linux.
          - { system: linux, os: ubuntu-latest, container: "rust:1.95.0-bookworm" }
          - { system: windows, os: ubuntu-latest, container: "rust:1.95.0-bookworm" }
          - { system: macos, os: macos-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the version in Cargo.toml
        if: github.ref_type == 'tag'
        run: . packaging/common.sh && test "$GITHUB_REF_NAME" = "v$(version)"
      - if: matrix.system == 'linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: matrix.system == 'macos'
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --no-self-update
      - run: ./package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/

  release:
    if: github.ref_type == 'tag'
    needs: [check, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: systems
      - name: Gather the packages
        run: |
          mkdir dist
          cp systems/*/ochimono* systems/linux/LICENSES.txt dist
          cd dist
          sha256sum LICENSES.txt ochimono* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
