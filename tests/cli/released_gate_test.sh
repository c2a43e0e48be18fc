#!/bin/sh
# The gate takes the release as its base, reads the released .regress-base and prints the released keys.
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

[ "$shallow" = false ] || history cat-file -e $RELEASE || skip "this shallow clone lacks $RELEASE"
mkdir "$SCRATCH/release"
exits 0 history archive -o "$SCRATCH/release.tar" $RELEASE
tar -xf "$SCRATCH/release.tar" -C "$SCRATCH/release"
(
  ROOT=$SCRATCH/release
  copy_bare_checkout
  toy_problem sum plain slowed broken
  commit 'Release'
)
[ -z "${RECORD:-}" ] || ROOT=$SCRATCH/release # its own gate knows only its own folders
rm -r 'a clone'/*
copy_bare_checkout
toy_problem sum plain slowed broken
toy_kernel sum slowed "$(slower_by MORE)"
toy_kernel sum broken 'sum++;'
printf '# A comment.\nA note.\naccept sum/slow*, */read/none: a reason\n' >.regress-base

printf '#!/bin/sh\necho "$*" >>"%s/compiled"\nexec cc "$@"\n' "$SCRATCH" >"$SCRATCH/compiler"
chmod +x "$SCRATCH/compiler"
export CC="$SCRATCH/compiler" CFLAGS=-DMORE=1
gate 1 --json
lacks "$OUT" '"result": "(new|removed)"'
printed "\"base\": \"$(git rev-parse --short=12 HEAD)"
holds "$SCRATCH/compiled" -DMORE=1
saw_keys regress
(cd build/regress-results && find . -type f | sed 's/^/regress writes /') >>"$SEEN"
saw_values regress 'rows\[sum/(slowed|broken)\]\.result'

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
still_holds gate.txt
