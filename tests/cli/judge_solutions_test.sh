#!/bin/sh
# Every file of tests/solutions gets the verdict on its first line, and a sound diagnosis.
. "$(dirname "$0")/harness.sh"

# Each limit is ten times or more from what the solution needs, one way or the other.
limits_for() {
  case $1 in
  TLE*) echo --time-limit 0.05 --memory-limit 200000 ;;
  MLE*) echo --time-limit 2 --memory-limit "$([ "$SANITIZED" = 1 ] && echo 32000 || echo 6000)" ;;
  *) echo --time-limit 2 --memory-limit 200000 ;;
  esac
}

# Sanitizers make each run many times slower, and one solution for each diagnosis covers the code.
cd "$ROOT/tests/solutions"
if [ "$SANITIZED" = 1 ]; then
  set -- profit/sums_32_bits.c profit/full_table.c tva/quadratic_scan.c
else
  set -- */*
fi
cd "$SCRATCH/work"

for solution in "$@"; do
  file=$ROOT/tests/solutions/$solution
  problem=$(basename "$(dirname "$file")")
  expected=$(sed -n '1s|^// Verdict: ||p' "$file")
  verdict=${expected%%,*}
  # shellcheck disable=SC2046 # the limits are several words
  exits "$([ "$verdict" = AC ] && echo 0 || echo 1)" \
    headroom judge "$problem" "$file" --shrink 0.2 $(limits_for "$verdict")
  printed "^${verdict}[: ]"
  case $verdict in
  AC) printed '<- yours$' ;;
  WA)
    # What was saved keeps the statement, and has the answer that was printed for it.
    name=$(basename "$file")
    saved=${name%.*}.failure.in
    printed "^Expected: $("$problem" "$saved")\$"
    exits 0 headroom validate "$problem" "$saved"
    ;;
  *)
    printed "^Cause: ${expected##*: } "
    printed '^Growth: its (time|memory) grows as [Nn]\^[0-9]'
    printed '^Largest [Nn] that fits: about [0-9,]+ to [0-9,]+'
    ;;
  esac
done
left_no_scratch
