name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    name: Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        # The oldest and newest that are supported. The lock gives them different versions of PyAV, NumPy and SciPy.
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@cec208311dfd045dd5311c1add060b2062131d57 # v8.0.0
        with:
          python-version: ${{ matrix.python }}
          enable-cache: true
      - run: make setup
      - run: make lint
      # A test that would download a small model also passes without it, so no run waits on the model hub.
      - run: make test
        env:
          HF_HUB_OFFLINE: "1"
      - name: A plain install, at the lowest and the newest versions
        run: .venv/bin/pytest tests/test_install.py
        if: matrix.python == '3.11'
