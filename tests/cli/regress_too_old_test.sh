#!/bin/sh
# The gate and history say when a commit is too old to measure, and reach all that come after it.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip "regress_rows_test covers the gate under the sanitizers"

copy_bare_checkout
toy_problem profit plain
mv bench "$SCRATCH/bench"
commit 'No probe'
cp -R "$SCRATCH/bench" bench
sed -i 's/"protocol [0-9]*"/"protocol 1"/' bench/programs/runner/builtin/probe.c
commit 'An old probe'
cp -R "$SCRATCH/bench" .
commit 'A new probe'

gate 2 --no-time --base HEAD~2
complained 'the base [0-9a-f]+ is too old: it has no headroom-probe'
gate 2 --no-time --base HEAD~1
complained 'the base [0-9a-f]+ is too old: its probe speaks protocol 1, and this headroom needs 2'
complained 'Name a sound commit with --base'
exits 3 headroom history profit --filter default
printed "^Note: A gap in profit/default, at $(git rev-parse --short=7 HEAD~1): it is too old"

# What a failed default suggests is the very program that was compared, whatever its kernel's name.
toy_problem profit other
toy_kernel profit other "$(slower_by 3)"
gate 1 --no-time --base HEAD --filter default
printed '^To see why: .* explain profit default@[0-9a-f]+ default '
