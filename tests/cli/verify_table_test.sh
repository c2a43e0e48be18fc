#!/bin/sh
# verify's table, its ways to choose a part of the work, and its workers.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# values PATH: those of the JSON that was printed, on one line.
values() { "$BIN/../tests/json_values" <"$OUT" | sed -n "s|^\\.$1 = ||p" | xargs; }
values_are() { [ "$(values "$1")" = "$2" ] || fail "$1 is '$(values "$1")', expected '$2'"; }

put p/headroom.yaml 'time_limit: 0.1'
for length in 1 2 3 4; do
  counted_test "p/tests/t$length" $length
done
summing p/solutions/accepted/right
summing p/solutions/wrong_answer/three 'if (n == 3) s++'
summing p/solutions/wrong_answer/large 'if (n >= 3) s++'
summing p/solutions/time_limit_exceeded/two 'while (n == 2) {}'

exits 0 headroom verify p --table
printed '^solution +t1.in +t2.in +t3.in +t4.in$'
printed '^time_limit_exceeded/two +AC [^A-Z]+ TLE >[^A-Z]+ AC [^A-Z]+ AC '
printed '^Only one test catches wrong_answer/three: t3.in.$'
printed '^Only one test catches time_limit_exceeded/two: t2.in.$'
lacks "$OUT" 'catches wrong_answer/large'
printed 'what another test also catches: t4.in.$'
printed '^These tests catch no solution: t1.in.$'
for jobs in 1 2 5; do
  exits 0 headroom verify p --table --json --fresh --jobs $jobs
  values_are 'solutions\[wrong_answer/large\].results\[\].test' 't1.in t2.in t3.in t4.in'
  values_are 'solutions\[.*\].results\[\].verdict' 'AC AC AC AC AC TLE AC AC AC AC WA WA AC AC WA AC'
  values_are 'coverage.idle_tests\[\]' t1.in
done
exits 0 headroom verify p --json
lacks "$OUT" '"results"'

# The same table is on a page of its own, and on the study's. There a slow solution stops early.
exits 0 headroom verify p --table --out page
holds page/index.html 'Only one test catches wrong_answer/three: t3.in'
holds page/index.html '<td[^>]*data-label="t2.in"[^>]*>TLE &gt;'
refused 'needs --table' verify p --out page
exits 0 headroom bench --problem p --quick --out study
holds study/index.html 'Only one test catches wrong_answer/three: t3.in'
holds study/index.html '<td[^>]*data-label="t4.in"[^>]*>WA [0-9]'
exits 0 headroom report study/results.json --out again
cmp study/REPORT.md again/REPORT.md || fail 'the results file does not hold the table'

# Many tests go on in further blocks, and a test's name stays text.
mkdir many
for index in $(seq 10 40); do
  sum_test "many/>$index"
done
exits 0 headroom verify p --tests many --table --filter right
[ "$(grep -o '>[0-9]*\.in' "$OUT" | sort -u | wc -l)" -eq 31 ] || fail 'a test is missing from the table'
[ "$(grep -c '^solution  *>' "$OUT")" -gt 1 ] || fail 'the table is one block'

exits 0 headroom verify p --filter wrong_ --json
values_are 'solutions\[.*\].name' 'wrong_answer/large wrong_answer/three'
exits 0 headroom verify p --filter p/acc --json
values_are 'solutions\[.*\].name' accepted/right
refused "no solution's name contains 'absent'" verify p --filter absent
refused "no test's name matches 'absent'" verify p --test absent

# A solution that must fail may fail on a test that was left out. One that must not fail still may not.
exits 0 headroom verify p --test 't[23]*' --table --json
values_are 'solutions\[accepted/right\].results\[\].test' 't2.in t3.in'
exits 3 headroom verify p --test t4.in
printed '^Unconfirmed: wrong_answer/three is AC on these tests'
summing p/solutions/accepted/four 'if (n == 4) s++'
exits 1 headroom verify p --test t4.in
rm p/solutions/accepted/four

# The shards cover each solution, and the validation, exactly once.
put p/validator.sh 'grep -q 1'
cp -r p q
for count in 2 3 12; do
  : >seen
  for shard in $(seq $count); do
    exits 0 headroom verify p q --shard "$shard/$count" --json
    "$BIN/../tests/json_values" <"$OUT" | grep -E 'solutions\[.*\]\.name|validation.checked = [1-9]' >>seen || true
  done
  if [ "$(wc -l <seen)" -ne 10 ] || [ "$(sort -u seen | wc -l)" -ne 10 ]; then
    fail "$count shards did: $(cat seen)"
  fi
done
for shard in 0/2 3/2 2 1/x /2; do
  refused 'expected K/N' verify p --shard $shard
done
refused 'expected a whole number from 1' verify p --jobs 0

# With two workers, two runs are under way at once: each of these waits for the other's file.
rm -r p/solutions p/validator.sh p/tests/t[234].*
meeting() { put "p/solutions/accepted/$1.sh" ": >'$PWD/$1'; until [ -e '$PWD/$2' ]; do sleep 0.01; done; echo 1"; }
meeting one other
meeting other one
exits 0 headroom verify p --jobs 2 --time-limit 20
left_no_scratch

# A sleeper uses next to no CPU time, so the table shows none.
rm -r p/solutions
put p/solutions/time_limit_exceeded/sleep.sh 'sleep 60'
exits 0 headroom verify p --table --time-limit 0.05
printed '^time_limit_exceeded/sleep.sh +TLE asleep$'
