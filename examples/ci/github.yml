# Copy to .github/workflows/. It expects opconform in requirements.txt, and the target in pytest's
# settings (opconform_target). To change the number of shards, change the list alone.
name: Conformance

on: [push, pull_request]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt
      - run: >-
          pytest --opconform-shard="$SHARD/$SHARDS"
          --opconform-report="results/shard-$SHARD.json"
          --opconform-reproduce=results/reproducers
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: results
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }} # also after a shard has failed, or was killed
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: results
          merge-multiple: true
      - run: opconform merge results/shard-*.json -o results/report.json
      - if: ${{ !cancelled() && hashFiles('results/report.json') != '' }}
        run: |
          opconform report results/report.json -o results/report.html
          opconform report results/report.json >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance
          path: results
          overwrite: true
