#!/bin/sh
# Verdicts where two things are amiss at once, or where the fault is not the solution's.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# A run that breaks a limit is TLE or MLE, whatever it then prints or does.
slow='for (x = 0; clock() < CLOCKS_PER_SEC / 8; x++) {}'
large='volatile char *m = malloc(90 << 20); for (x = 0; x < 90 << 20; x += 4096) m[x] = 1;'
solution() {
  summing_in_c "p/solutions/$1" "$2"
  sed -i '1i #include <time.h>' "p/solutions/$1"
}
small_problem p
put p/headroom.yaml 'time_limit: 0.05\nmemory_limit: 64M'
solution time_limit_exceeded/wrong.c "$slow s++;"
solution time_limit_exceeded/exits.c "$slow return 3;"
exits 0 headroom verify p
row time_limit_exceeded/wrong.c TLE TLE
row time_limit_exceeded/exits.c TLE TLE
exits 0 headroom bench --problem p --quick --out study
row time_limit_exceeded/wrong.c TLE TLE
lacks study/results.json '"impl": "time_limit_exceeded/wrong.c".*"ms"'
exits 0 headroom report study --out again
holds again/REPORT.md 'wrong.c \| TLE \| TLE '
exits 1 headroom judge p time_limit_exceeded/wrong.c
printed '^TLE on '
printed "^It also printed '7', expected 6"

rm -r p/solutions/time_limit_exceeded
solution memory_limit_exceeded/wrong.c "$large s++;"
exits 0 headroom verify p --time-limit 5
row memory_limit_exceeded/wrong.c MLE MLE
rm -r p/solutions/memory_limit_exceeded

# So it is not the wrong answer that its author expects. One without a label may still not be wrong.
solution wrong_answer/late.c "$slow s++;"
solution unlabelled.c "$slow s++;"
exits 1 headroom verify p
printed '^FAIL: wrong_answer/late.c is TLE, expected WA'
printed "^FAIL: unlabelled.c is TLE: .*; it also printed '7'"
exits 1 headroom bench --problem p --quick --filter unlabelled --out study

# A reference that fails on a small input is the problem's fault. A generator may refuse one.
small_problem q
put q/headroom.yaml 'n: 30\nreference: accepted/sum'
counting q/generators/rising
summing q/solutions/accepted/sum 'if (n == 1) exit 4'
summing q/solutions/accepted/other 'if (n > 30) s = 0'
for command in 'judge q accepted/other' 'race q accepted/sum accepted/other' 'limit q' 'gen q --all --out all'; do
  # shellcheck disable=SC2086 # several words
  refused 'reference solution accepted/sum fails on rising --n 1 --seed 1: .*status 4' $command
  lacks "$OUT" .
done
sed -i "2i [ \"\$1\" -gt 1 ] || exit 1" q/generators/rising
exits 0 headroom judge q accepted/other

# Above the problem's own N, a right solution need not be right.
refused 'takes N up to 30' race q accepted/sum accepted/other --n 31
refused 'takes N up to 2,000' race profit heap "$ROOT/tests/solutions/profit/slope_trick.cc" --n 2001
left_no_scratch
