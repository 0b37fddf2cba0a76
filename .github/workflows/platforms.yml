# Tests on real machines what .ci/run can only emulate or compile.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --upgrade pip && python -m pip install --group wheels
      - run: python build_ffi.py --wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: dist/*.whl

  test:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        machine:
          [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
        core: [wheel, compiler, no-compiler]
    runs-on: ${{ matrix.machine }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - if: matrix.core == 'wheel'
        uses: actions/download-artifact@v4
        with:
          name: wheels
          path: dist
      - if: matrix.core == 'wheel'
        run: python -m pip install --no-index --no-deps --find-links dist linklearn
      - if: matrix.core == 'no-compiler'
        run: echo CC=absent >>"$GITHUB_ENV"
      - if: matrix.core != 'wheel'
        run: python -m pip install --verbose --no-deps .

      # linklearn is there already, so this adds what it needs. Zig is for assignment 6.
      - run: python -m pip install linklearn hypothesis pytest pytest-timeout pytest-xdist ziglang
      - run: >-
          python -m pytest -q -n auto tests/test_api.py tests/algorithms tests/cli tests/core
          tests/course tests/evaluation tests/installing tests/lab tests/registry
