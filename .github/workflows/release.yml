# Builds the downloads, and for a tag puts them in a draft release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: prefix-dev/setup-pixi@v0.9.0
        with: { pixi-version: v0.69.0, locked: false, cache: false }
      - run: pixi run archive
      - name: Try the archive in a bare Debian root
        run: |
          docker run --rm -v "$PWD:/clone:ro" debian:bookworm-slim sh -c \
            'apt-get update -qq && apt-get install -qq --no-install-recommends git xz-utils &&
             /clone/packaging/try_archive /clone/build/cognate-*.tar.xz'
      - run: pixi run package
      - name: Build the extension, which links to this repository
        run: |
          pixi run npm pkg set --workspace editors/vscode \
            repository.type=git "repository.url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          pixi run vscode
      - run: mkdir downloads && cp build/*.tar.xz build/*.vsix build-package/linux-64/*.conda downloads
      - uses: actions/upload-artifact@v4
        with: { name: downloads, path: downloads }

  # Cognate has never been built on these, so they release nothing and may fail. macOS will until
  # support/platform has a watcher, a sandbox and a program path for it.
  unported:
    continue-on-error: true
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64, linker: MOLD }
          - { runner: macos-latest, platform: osx-arm64, linker: SYSTEM }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      LINKER: ${{ matrix.linker }}
    steps:
      - uses: actions/checkout@v4
      - uses: prefix-dev/setup-pixi@v0.9.0
        with: { pixi-version: v0.69.0, run-install: false }
      - name: Ask for this platform, without MKL and CUDA
        run: |
          sed -i.bak -e "s/\"linux-64\"/\"$PLATFORM\"/" -e s/cpu_mkl/cpu_generic/ -e '/^cuda = \[/d' pixi.toml
      - run: pixi run grammars
      - run: pixi run cmake --preset default -DBUILD_TESTING=OFF "-DCMAKE_LINKER_TYPE=$LINKER"
      - run: pixi run cmake --build build --target cognate
      - run: pixi run build/bin/cognate doctor

  draft:
    if: github.ref_type == 'tag'
    needs: linux
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: downloads, path: downloads }
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" downloads/*
        env:
          GH_TOKEN: ${{ github.token }}
