#!/bin/sh
# Every pair agrees with the reference on every shape at the statement's largest size.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

# Sanitizers make that several times slower, so there each reader meets only the default
# implementation and one shape. solver_kernels_test takes the others to full size.
if [ "$SANITIZED" = 1 ]; then
  for problem in $PROBLEMS; do
    headroom gen "$problem" random >input
    answer=$(headroom gen "$problem" random | "$problem" --reader scanf -) # by the careful reader
    for reader in $AVAILABLE_READERS; do
      exits 0 "$problem" --reader "$reader" input
      printed_only "$answer"
    done
  done
  exit
fi

exits 0 headroom verify
printed '^[1-9][0-9]* passed, 0 failed'
for problem in $PROBLEMS; do
  shapes=$(names shapes "$problem" | wc -l)
  least=$((shapes * $(echo "$AVAILABLE_READERS" | wc -l)))
  for impl in $(names implementations "$problem"); do
    passed=$(awk -v problem="$problem" -v impl="$impl" '$1 == problem && $2 == impl { print $3 }' "$OUT")
    if names implementations "$problem" '\(unavailable' | grep -qx -- "$impl"; then
      [ "$passed" -eq 0 ] || fail "$problem $impl cannot run here, yet passed"
    else
      [ "$passed" -gt "$least" ] || fail "$problem $impl passed only $passed"
    fi
  done
done
left_no_scratch
