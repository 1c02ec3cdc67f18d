name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The binary then runs with glibc 2.28 or later, whatever system the runner has.
          - { os: ubuntu-latest, container: "almalinux:8", target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      # Players should not have to install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Add what the container lacks
        if: matrix.container
        run: |
          dnf install --assumeyes gcc git-core gzip tar
          curl --proto =https --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v4
      - run: rustup toolchain install && rustup target add "$TARGET"
      - run: cargo test --locked --workspace --no-fail-fast --target "$TARGET"
      - run: cargo build --locked --release --package hapi-cli --target "$TARGET"
      - name: Try the binary that is to be released
        run: target/"$TARGET"/release/kbot hpi verify fixtures/demo/totala1.hpi
      - name: Pack
        run: |
          name=kbot-$TARGET
          mkdir dist "$name"
          cp -R README.md LICENSE-APACHE LICENSE-MIT docs "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/kbot.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/kbot" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
