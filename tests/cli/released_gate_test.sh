#!/bin/sh
# The gate drives the released probe, takes the released .regress-base and prints the released keys.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip 'regress_rows_test covers the gate under the sanitizers'

release=0125e3c
mkdir "$SCRATCH/release"
git -C "$ROOT" -c safe.directory="$ROOT" archive -o "$SCRATCH/release.tar" $release ||
  skip "this checkout lacks the commit $release"
tar -xf "$SCRATCH/release.tar" -C "$SCRATCH/release"

(ROOT=$SCRATCH/release && copy_bare_checkout && toy_problem sum plain slowed broken && commit 'Release')
rm -r 'a clone'/*
copy_bare_checkout
toy_problem sum plain slowed broken
toy_kernel sum slowed "$(slower_by MORE)"
toy_kernel sum broken 'sum++;'
printf '# A comment.\nA note.\naccept sum/slow*, */read/none: a reason\n' >.regress-base

# A released gate finds the checkout by this file, and builds it with HEADROOM_SOLVERS_ONLY.
[ -f bench/probe/CMakeLists.txt ] || fail 'a released gate could not find this checkout'
printf '#!/bin/sh\necho "$*" >>"%s/compiled"\nexec cc "$@"\n' "$SCRATCH" >"$SCRATCH/compiler"
chmod +x "$SCRATCH/compiler"
export CC="$SCRATCH/compiler" CFLAGS=-DMORE=1
gate 1 --json
holds "$SCRATCH/compiled" -DMORE=1
saw_keys regress
tr -d ' \n' <"$OUT" | grep -oE '"row":"sum/(slowed|broken)","result":"[A-Za-z]+"' >>"$SEEN"
(cd build/regress-results && find . -type f | sed 's/^/regress writes /') >>"$SEEN"

# One trial may miss its aim, which is status 1.
headroom regress --self-test --trials 1 --json >"$OUT" 2>"$ERR" || [ $? -eq 1 ] || fail 'no self-test'
saw_keys self-test
still_holds gate.txt
