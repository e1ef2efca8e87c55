# Builds and tests a release. It publishes nothing: the files stay with the run, as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: release-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    name: Test on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked

  build:
    name: Build for Windows and Linux
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Install Rust, MinGW-w64 and Wine
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update \
            --target x86_64-pc-windows-gnu
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends gcc-mingw-w64-x86-64-win32 wine wine64
      - run: scripts/release.sh
      - run: scripts/test-release.py
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: dist-windows-linux
          path: dist
          if-no-files-found: error

  build-macos:
    name: Build for macOS
    runs-on: macos-latest
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo build --profile dist --locked --target aarch64-apple-darwin
      - name: Make the wheel
        run: |
          python -m pip install -r scripts/package-requirements.txt
          python scripts/package.py target/aarch64-apple-darwin/dist/uia-selector-report \
            --platform macosx_11_0_arm64
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: dist-macos
          path: dist
          if-no-files-found: error

  install:
    name: Install on ${{ matrix.os }}
    needs: [build, build-macos]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Install the wheel, and pass a sound build
        uses: ./.github/actions/uia-selector-report
        with:
          wheels: dist
          app: testdata/demo/app-before
          tests: testdata/demo/suite
          dump: testdata/demo/before
      - name: Fail a broken build
        run: |
          code=0
          uia-selector-report --strict --annotations never \
            --tests testdata/demo/suite --dump testdata/demo/screens || code=$?
          test "$code" = 2
      - name: Run the .exe from the zip
        if: runner.os == 'Windows'
        shell: powershell
        run: |
          Expand-Archive dist/uia-selector-report-*.zip unzipped
          ./unzipped/uia-selector-report --strict --app testdata/demo/app-before --tests testdata/demo/suite
