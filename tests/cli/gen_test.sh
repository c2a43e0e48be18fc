#!/bin/sh
# The options of `headroom gen`. generators_test.sh checks what it writes.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

for problem in $PROBLEMS; do
  exits 0 headroom gen "$problem" random --n 50
  was_silent
  [ "$(tail -n +2 "$OUT" | wc -w)" -eq 50 ] || fail "expected 50 values"
  mv "$OUT" default
  exits 0 headroom gen --seed=1 "$problem" random --n 50
  cmp -s default "$OUT" || fail "the default seed is not 1"
  exits 0 headroom gen "$problem" random --n 50 --seed 18446744073709551615
  ! cmp -s default "$OUT" || fail "another seed gave the same input"
done

for size in 0 10000001 -1 1e3 1,000 18446744073709551617; do
  refuses "--n is '$size', expected a whole number from 1 to 10000000" headroom gen tva random --n $size
done
refuses "--seed is '18446744073709551616'" headroom gen tva random --seed 18446744073709551616
refuses '--n needs a value' headroom gen tva random --n
exits 2 headroom gen tva
complained 'too few arguments'
refuses 'cannot write to standard output' sh -c 'headroom gen tva random >/dev/full'
