#!/bin/sh
# Which rows a full study takes, and that the report claims nothing of those it leaves out.
# shellcheck source=study_harness.sh
. "$(dirname "$0")/study_harness.sh"

[ "$SANITIZED" = 0 ] || skip 'valgrind cannot run a sanitized probe'

# row KIND IMPL REST: a pattern for a line of a results file.
row() { echo "\"kind\": \"$1\", \"problem\": \"[a-z]+\", \"impl\": \"$2\".*$3"; }

# What is known to be too slow is stopped once. No shape is then named as its worst.
exits 0 headroom bench --filter tva/quadratic --time-limit 0.004 --out slow
printed '^quadratic .* TLE > 20'
holds slow/results.json "$(row program quadratic '"shape": "random",.*"stopped"')"
holds slow/results.json "$(row program quadratic '"shape": "rising",.*"not-retried", "checked_n": 3000')"
lacks slow/REPORT.md '^\| random \|.*\| quadratic'
holds slow/plots/tva-shapes.svg 'Empty cells were not run'

# Two directions, each with 3,000 * 2,999 / 2 pairs of values: a few instructions for each pair.
holds slow/results.json "$(row count quadratic '"instructions": [3-9][0-9]{7},')"

# This kernel fills a table of 32 MB, so one run is longer than a sample. Its cost at N = 5,000
# can be told from the smaller sizes. A machine that needs less than a sample's 3 ms shows neither.
exits 0 headroom bench --filter profit/dp-table --time-limit 0.001 --out long
holds long/results.json "$(row kernel dp-table '"n": 2000,.*"ms"')"
if ! grep -Eq "$(row kernel dp-table '"n": 2000,.*"ms": \[([^]]*, ?)?[0-2]\.')" long/results.json; then
  lacks long/results.json "$(row repeated dp-table '')"
  holds long/REPORT.md '^\| dp-table \|.*\| too long to repeat \|'
  lacks long/results.json "$(row kernel dp-table '"n": 5000,')"
fi

exits 0 headroom bench --filter profit/radix --time-limit 1 --memory-limit 2000 --out short
holds short/results.json "$(row repeated radix '"ms"')"
holds short/results.json "$(row kernel radix '"n": 200000,.*"ms"')"
holds short/REPORT.md '^\| radix\+scanf \|.*\| memory, at N = '
left_no_scratch
