#!/bin/bash
# usage: bench/overhead.sh HEADROOM
# What headroom itself costs on a large package: 500 tests of 300 MB in all, and four solutions
# that read one number and print it. Their own time is counted too, so the figure is an upper bound.
set -euo pipefail
headroom=${1:?usage: bench/overhead.sh HEADROOM}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache LC_ALL=C
problem=$scratch/large

mkdir -p "$problem/tests" "$problem/solutions/accepted"
seq 100000 185713 >"$scratch/numbers"
for test in $(seq 500); do
  { echo "$test" && cat "$scratch/numbers"; } >"$problem/tests/$test.in"
  echo "$test" >"$problem/tests/$test.ans"
done
for name in a b c d; do
  printf '%s\n' '#include <stdio.h>' \
    'int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\n", n) < 0; }' \
    >"$problem/solutions/accepted/$name.c"
done
"$headroom" verify "$problem" >/dev/null 2>&1 # builds them

echo "$(du -sb "$problem/tests" | awk '{ printf "%.0f", $1 / 1e6 }') MB in 500 tests"
for _ in 1 2 3 4 5; do
  started=$EPOCHREALTIME
  "$headroom" verify "$problem" --fresh --jobs 1 --json >"$scratch/result" 2>/dev/null &
  peak=0
  while high=$(awk '/^VmHWM/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [ -n "$high" ]; do
    peak=$high
    sleep 0.05
  done
  wait $!
  awk -v started="$started" -v ended="$EPOCHREALTIME" -v peak="$peak" '/"runs":/ { runs += $2 }
    END { printf "%d runs, %.2f ms each on the clock, peak %.1f MiB\n", runs, 1000 * (ended - started) / runs, peak / 1024 }' \
    "$scratch/result"
done
