# Builds every package on a tag such as v0.1.0, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Static, so that one binary runs on every distribution.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, also: crates }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - run: npm ci --ignore-scripts
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
        env:
          TARGET: ${{ matrix.target }}
      - run: rustup toolchain install stable --profile minimal --target ${{ matrix.target }} --no-self-update
      - run: python scripts/package.py --target ${{ matrix.target }} --only archive wheel npm ${{ matrix.also }}
      - run: bash scripts/try-packages dist/packages
      # This tarball holds one binary. The next job packs the one that holds them all.
      - run: rm dist/packages/timra-[0-9]*.tgz
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/packages

  npm:
    needs: package
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - run: npm ci --ignore-scripts
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: dist/packages
      - run: python3 scripts/package.py --gather
      - run: scripts/try-packages dist/packages npm
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: dist/packages/*.tgz

  release:
    if: github.ref_type == 'tag'
    needs: npm
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that the tag is the packages' version
        run: test -f "timra-${GITHUB_REF_NAME#v}.crate"
      - run: sha256sum -- timra* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
