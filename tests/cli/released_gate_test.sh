#!/bin/sh
# The gate drives each released probe, takes the released .regress-base and prints the released keys.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip 'regress_rows_test covers the gate under the sanitizers'

# Only a copy that was made without the history may lack a release.
history() { git -C "$ROOT" -c safe.directory="$ROOT" "$@"; }
[ -e "$ROOT/.git" ] || skip 'this copy has no git history'
exits 0 history rev-parse --is-shallow-repository
shallow=$(cat "$OUT")

for release in 0125e3c 19d4110; do
  [ "$shallow" = false ] || history cat-file -e $release || skip "this shallow clone lacks $release"
  mkdir "$SCRATCH/$release"
  exits 0 history archive -o "$SCRATCH/release.tar" $release
  tar -xf "$SCRATCH/release.tar" -C "$SCRATCH/$release"
  rm -rf 'a clone'/*
  (
    ROOT=$SCRATCH/$release
    copy_bare_checkout
    toy_problem sum plain slowed broken
    commit 'Release'
    git tag "release-$release"
  )
done
rm -r 'a clone'/*
copy_bare_checkout
toy_problem sum plain slowed broken
toy_kernel sum slowed "$(slower_by MORE)"
toy_kernel sum broken 'sum++;'
printf '# A comment.\nA note.\naccept sum/slow*, */read/none: a reason\n' >.regress-base

# A released gate finds the checkout by this file, and builds it with HEADROOM_SOLVERS_ONLY.
[ -f bench/programs/probe/CMakeLists.txt ] || fail 'a released gate could not find this checkout'
printf '#!/bin/sh\necho "$*" >>"%s/compiled"\nexec cc "$@"\n' "$SCRATCH" >"$SCRATCH/compiler"
chmod +x "$SCRATCH/compiler"
export CC="$SCRATCH/compiler" CFLAGS=-DMORE=1
gate 1 --json
printed "\"base\": \"$(git rev-parse --short=12 release-0125e3c)"
holds "$SCRATCH/compiled" -DMORE=1
saw_keys regress
tr -d ' \n' <"$OUT" | grep -oE '"row":"sum/(slowed|broken)","result":"[A-Za-z]+"' >>"$SEEN"
(cd build/regress-results && find . -type f | sed 's/^/regress writes /') >>"$SEEN"

gate 1 --base release-19d4110 --no-time --json
saw_keys regress
saw_values 'against 19d4110' 'rows\[sum/(plain|slowed|broken|read/buffered)\]\.result'

# A busy machine may hide the one slowdown in time, which is status 1. No other trial may miss.
last_command='the self-test' status=0
headroom regress --self-test --trials 1 --json >"$OUT" 2>"$ERR" || status=$?
saw_keys self-test
tr -d ' \n' <"$OUT" | grep -oE '"trial":"[^"]*","aim_percent":[0-9]+,"trials":1,"alarms":[01]' >scores || fail 'no scores'
lacks scores '"aim_percent":0,.*"alarms":1'
case $status/$(grep -c '"aim_percent":[1-9].*"alarms":0' scores) in
0/0) printed '"passed": true' ;;
1/1) printed '"passed": false' && holds scores '20%moretime.*"alarms":0' ;;
*) fail "exit status $status, with these scores: $(cat scores)" ;;
esac
holds scores '^"trial":"unchangedcode","aim_percent":0,'
holds scores '^"trial":"3%moreinstructions","aim_percent":100,'
still_holds gate.txt 19d4110/gate.txt
