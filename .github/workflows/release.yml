name: Release

on:
  release:
    types: [published]
  workflow_dispatch: # builds and tries everything, and attaches nothing

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the sdist, and from it the uncompiled wheel
        run: pip install build && CC=false python -m build
      - name: The tag names the version
        if: github.event_name == 'release'
        run: test -f "dist/oldensim-${GITHUB_REF_NAME#v}.tar.gz"
      - run: pip install dist/*.whl && python packaging/smoke.py --compiled no oldensim
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*

  wheels:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build and try a wheel for each Python
        run: pip install "cibuildwheel>=4.4,<5" && cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*

  bundles:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
          - os: macos-latest
          - os: macos-15-intel
          - os: ubuntu-latest
            container: python:3.13-bookworm # a bundle needs a C library as new as its builder's
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: wheels-${{ matrix.os }}
          path: wheels
      - name: Build and try the bundle
        run: pip install wheels/*-cp313-*.whl "pyinstaller>=6.22,<7" && python packaging/bundle.py dist
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ matrix.os }}
          path: dist/*

  attach:
    if: github.event_name == 'release'
    needs: [sdist, wheels, bundles]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: (cd dist && sha256sum oldensim-* >SHA256SUMS)
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
