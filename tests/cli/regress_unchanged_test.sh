#!/bin/sh
# What the gate saves itself: building or checking the same code twice, and timing what it can count.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip "regress_rows_test covers the gate under the sanitizers"

TOY_LENGTH=200000
copy_bare_checkout
toy_problem sum plain wide
sed -i 's/\.kernel = sum_wide/&, .needs = CPU_AVX512/' impl/sum/table.c
commit 'Begin'

printf '#!/bin/sh\necho "$*" >>"%s/configured"\nexec "%s" "$@"\n' "$SCRATCH" "$(command -v cmake)" \
  >"$SCRATCH/cmake"
chmod +x "$SCRATCH/cmake"
PATH="$SCRATCH:$PATH"

# builds COUNT: that many sides were built since the last call.
builds() {
  built=$(grep -c '^--build' "$SCRATCH/configured" || true)
  : >"$SCRATCH/configured"
  [ "$built" = "$1" ] || fail "$built sides were built, expected $1"
}

gate 0 --no-time
builds 1
lacks "$OUT" '^Not run again'
echo 'Some prose.' | tee README.md >impl/sum/report.md
gate 0 --no-time
builds 0
printed '^PASS .*: ([0-9]+) ok \(\1 unchanged\)'
printed '^Not run again: [34] unchanged rows'
gate 0 --no-time --fresh
builds 0
lacks "$OUT" '^Not run again'

# A pass holds only under the limits, and on the inputs, that it was had with.
gate 1 --no-time --memory-limit 100
sed -i 's/random, 0, 9)/random, 1, 9)/' inputs/sum/kit.c
gate 0 --no-time --filter default
builds 1
lacks "$OUT" '^Not run again'
git checkout -q .

# Another toolchain needs another base, and a cache that cannot be written stops nothing.
(export CFLAGS=-DOTHER && gate 0 --no-time)
builds 1
(export XDG_CACHE_HOME="$SCRATCH/cmake" && gate 0 --no-time)
builds 2

# No object file shows a change in how they are linked.
echo 'target_link_options(headroom-probe PRIVATE LINKER:-z,norelro)' >>bench/programs/runner/CMakeLists.txt
gate 0 --no-time --filter sum/plain
printed '^PASS .*: 1 ok$'
git checkout -q .

if headroom-probe list | grep -q '^reader avx512 1'; then
  toy_kernel sum wide "$(slower_by 2)"
  gate 1 --no-time
  printed '^Timed, since valgrind cannot count all their work: sum/wide\.$'
  gate 1 --time-uncounted
  only_failed sum/wide
  printed '^FAIL sum/wide: time: \+'
  printed '^sum/plain +ok .* -$'
fi
