name: Tests and regression gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the gate builds an older commit
          persist-credentials: false

      - name: Build and test
        run: ./run --yes test

      # A pull request is checked out merged into its target, so the first parent is what it changes.
      - name: Gate this pull request
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: ./run --yes regress --base HEAD^1 --out build/regress-results/pull-request

      # Small losses add up against the fixed base.
      - name: Gate against the fixed base
        if: ${{ !cancelled() }}
        run: ./run --yes regress --out build/regress-results/fixed-base

      - name: Post the summary
        if: ${{ !cancelled() }}
        run: |
          cat build/regress-results/*/summary.md >>"$GITHUB_STEP_SUMMARY" ||
            echo 'The gate gave no verdict: its log says why.' >>"$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: regress-results
          path: build/regress-results
