# Builds a wheel and a binary for each system, tries each there, and attaches them to a draft release.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
env:
  RUSTUP_TOOLCHAIN: "1.95"
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm }
          - { name: macos-arm64, runner: macos-latest }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-latest, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the binary, and play with it
        run: |
          cargo build --release --locked
          target/release/tiltlab run biomes --games 50 --out "$RUNNER_TEMP/report"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --locked --manifest-path python/Cargo.toml --target-dir target/wheel-build --out wheels
      - name: Install the wheel afresh, and play with it
        run: python .ci/install.py wheels/*.whl
      - name: Pack them
        run: |
          mkdir dist
          cp wheels/*.whl dist/
          cp LICENSE target/release/
          tar -czf dist/tiltlab-${{ matrix.name }}.tar.gz -C target/release LICENSE tiltlab${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.name }}", path: dist }

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pipx run maturin sdist --manifest-path python/Cargo.toml --out dist
      - run: python .ci/install.py dist/*.tar.gz "git+file://$PWD#subdirectory=python"
      - uses: actions/upload-artifact@v4
        with: { name: sdist, path: dist }

  draft:
    if: github.ref_type == 'tag'
    needs: [build, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
