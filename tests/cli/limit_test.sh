#!/bin/sh
# limit: a range where there is one, and the reason where there is none.
. "$(dirname "$0")/harness.sh"
solutions=$ROOT/tests/solutions

limit() { headroom limit --memory-limit 1000000 "$@"; }
number() { sed -n "s/^  \"$1\": \([0-9.e+]*\),\$/\1/p" "$OUT"; }
time_of() { sed -n "/^  \"$1\"/,/}/s/.*\"cpu_ms\": \([0-9.e+]*\),/\1/p" "$OUT"; }
require() { awk "BEGIN { exit !($1) }" || fail "not so: $1"; }

# A quadratic scan takes a thousand times as long as a tree, and is stopped. Sanitizers make
# this too slow to wait for.
if [ "$SANITIZED" = 0 ]; then
  cp "$solutions/tva/quadratic_scan.c" "naive, slow.c"
  exits 0 limit tva --accept fenwick+buffered --reject "naive, slow.c" --speed 3 --json
  printed '"safe": true'
  printed '"stopped": true'
  require "($(number min_ms) / $(time_of slowest_accepted) - 2) ^ 2 < 1e-6"
  require "($(time_of fastest_rejected) / $(number max_ms) - 1.5) ^ 2 < 1e-6"
  printed '"speed": 3'
fi

# With this margin the dynamic program is too near at N = 2000, but it is quadratic.
exits 1 limit profit --accept heap --reject dp --accept-margin 200
printed '^Slowest accepted: heap\+.* on max '
printed '^Fastest rejected: dp\+.* on max '
printed '^No safe limit at N = 2,000'
printed '^There is a safe limit from about N = [0-9]+,[0-9]{3} '

# Whatever shares the pool, the times that are shown come from repeated runs alone.
exits 0 limit profit --accept heap,pava --jobs 2 --json
printed '"timed_runs": [2-6]'
lacks "$OUT" '"timed_runs": [01],?$'

# A wrong solution cannot be let through, and needs no limit to stop it.
wrong=$solutions/profit/rising_only.c
exits 1 limit profit --accept "$wrong" --reject "$wrong,$wrong"
printed 'rising_only.c should pass, but gets WA'
exits 0 limit profit --accept scanf --reject "$wrong"
printed 'or more, as every rejected solution fails whatever the limit'

exits 2 limit profit --accept heep --reject dp
complained "unknown solution or file 'heep'; choose from dp-table"
exits 2 limit profit --accept heap --reject missing.c
complained "unknown solution or file 'missing.c'"
exits 2 limit profit --accept heap --reject dp --reject-margin 0.5
complained 'expected at least 1'
exits 2 env HEADROOM_CPU=baseline headroom limit profit --accept heap+avx2 --reject dp
complained 'heap\+avx2 is skipped: this CPU cannot run it'
left_no_scratch
