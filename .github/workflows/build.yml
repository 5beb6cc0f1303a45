name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - name: Install micromamba, which fetches the linters
        if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Lint and test
        if: runner.os == 'Linux'
        run: |
          # Ubuntu forbids the namespaces that the network tests run in.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --workspace --locked

  emulate:
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/windows, .ci/arm]
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.script }}

  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: packaging/build-web
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: target/web/
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web/

  package:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        # Debian 12's C library is older than the runner's, so the archive runs on more systems.
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { target: x86_64-pc-windows-gnu, os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { target: universal-apple-darwin, os: macos-15, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: site
      - run: CUB3D_SITE=site packaging/build --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.target }}
          path: target/dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, emulate, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: package-*
          merge-multiple: true
      - name: Check that the tag is the programs' version
        run: ls "cub3d-${GITHUB_REF_NAME#v}-x86_64-pc-windows-gnu.zip"
      - name: Publish, with checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cub3d* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes cub3d* SHA256SUMS

  # Only with a release, since the page must speak the protocol of the servers that people run.
  pages:
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
