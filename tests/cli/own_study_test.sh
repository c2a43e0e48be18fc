#!/bin/sh
# bench, report, compare and regress on a user's own problem.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"

# shellcheck disable=SC2016 # it must stay text
awkward='=<b>`touch hit`"$(x)%s|_.c'
small_problem profit
put profit/headroom.yaml 'time_limit: 0.05\nn: 100'
for number in $(seq 2 30); do
  sum_test "profit/tests/$number"
done
put 'profit/tests/<i>odd.in' '1\n9'
counting profit/generators/rising
summing_in_c "profit/solutions/$awkward"
summing profit/solutions/wrong_answer/nine 's += s == 9'
summing profit/solutions/time_limit_exceeded/spins 'while (n > 50) {}'
put profit/solutions/accepted/other.hs ''
exits 0 headroom bench --problem ./profit --out study
row wrong_answer/nine WA 'WA +<i>odd.in'
row time_limit_exceeded/spins TLE 'TLE +rising'
holds study/results.json '"kind": "wall".*"impl": "accepted/sum".*"status": "ok"'
lacks study/results.json "\"kind\": \"(kernel|reader|count)\"|$SCRATCH"
holds study/REPORT.md 'All 32 inputs were checked'
holds study/REPORT.md 'spins, on rising \| 50 \| 63 '
lacks study/REPORT.md 'not measured|Failed|slope'
lacks study/index.html '<[bi]>'
holds study/results.csv "^program,profit,\"'=<b>"
for figure in limits ladder shapes; do
  xmllint --noout --nonet study/plots/profit-$figure.svg || fail "no well-formed $figure figure"
done
holds study/plots/profit-ladder.svg 'touch hit'
[ -z "$(find "$SCRATCH" -name hit)" ] || fail 'a name was run'

summing profit/solutions/accepted/wrong 's++'
exits 1 headroom bench --problem ./profit --filter accepted --quick --out failed
complained 'FAIL: profit accepted/wrong, wrong answer'
rm -r profit
exits 0 headroom report study --out again
cmp study/REPORT.md again/REPORT.md || fail 'the report needs the folder'
exits 0 headroom compare study again/../study --out compared
printed '^No time changed'
lacks compared/index.html '<[bi]>'

# The gate, in a repository that holds nothing of headroom's.
mkdir repository
cd repository
git init -q
small_problem contest/sum
put contest/sum/headroom.yaml 'n: 20000'
counting contest/sum/generators/rising
put lib/steps.h '#define STEPS 1'
summing_in_c contest/sum/solutions/accepted/native.c '
#include "../../../../lib/steps.h"
for (x = 0; x < STEPS * n; x++) s += 0;'
summing contest/sum/solutions/wrong_answer/off 's++'
commit first
refused 'there is no base' regress --problem contest/sum
echo 'The first base.' >.regress-base
commit base

own_gate() {
  wanted=$1
  shift
  exits "$wanted" headroom regress --problem contest/sum "$@"
}
own_gate 0 --no-time
printed '^sum/accepted/native.c +ok +unchanged'
printed '^Not compared: sum/wrong_answer/off, since it is meant to fail'
[ -z "$(git status --porcelain)" ] || fail 'it left files in the repository'

put lib/steps.h '#define STEPS 300'
summing contest/sum/solutions/accepted/sum 'for (i = 0; i < 50 * n; i++) x += i'
own_gate 1
only_failed sum/accepted/native.c sum/accepted/sum
printed '^FAIL sum/accepted/native.c: instructions: \+[0-9.]+% on rising'
printed '^FAIL sum/accepted/sum: time: \+[0-9.]+% on rising'
git checkout -q contest
echo 'accept sum/accepted/native.c: it checks more' >>.regress-base
commit slower
own_gate 0 --no-time
printed '^sum/accepted/native.c +accepted'

# The reference itself goes wrong, on an input that has no answer but the base's.
summing_in_c contest/sum/solutions/accepted/native.c 's += n > 3;'
own_gate 1 --no-time
only_failed sum/accepted/native.c
printed '^FAIL sum/accepted/native.c: answer: '
left_no_scratch
