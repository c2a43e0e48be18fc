#!/bin/sh
# judge on a user's own problem; and what it says of programs that end in odd ways.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

small_problem p
put p/headroom.yaml 'time_limit: 0.1\nmemory_limit: 64M\nn: 40000'
put p/generators/rising.sh "[ \"\$1\" -gt 1 ] || exit 1\necho \"\$1\"\nseq \"\$2\" \$((\$1 + \$2 - 1))"
rm p/solutions/accepted/sum
summing_in_c p/solutions/accepted/sum.c
(echo 30000 && seq 30000) >p/tests/large.in

# The given test is large, and a generator finds the fault on the least input that has it.
summing_in_c ./-wrong.c 's += n >= 7;'
exits 1 headroom judge --shrink 60 p -- -wrong.c
printed '^WA on test large.in'
printed '^Failing input, the smallest that was found, N = 7:'
reproduces

summing_in_c slow.c 'for (long i = 0; i < n; i++) for (long j = 0; j < 4 * n; j++) s += 0;'
exits 1 headroom judge p slow.c
printed '^TLE on test large.in'
printed '^Growth: its time grows as N\^(1\.[6-9]|2\.[0-4]), measured on rising'
printed '^Largest N that fits: about [0-9,]+ to [0-9,]+'
printed "^The problem's first solution that passes: accepted/sum.c"

# From inside the problem's folder, what is saved goes beside it.
rm -r p/generators p/tests/large.in
summing_in_c wrong.c 's++;'
before=$(fingerprint p)
(cd p && exits 1 headroom judge . ../wrong.c && reproduces)
[ "$(fingerprint p)" = "$before" ] || fail "it wrote into the problem's folder"
holds wrong.failure.in '^1 2 3$'

# ends STATUS PATTERN STATEMENTS [OPTION...]
ends() {
  summing_in_c odd.c "$3"
  status_wanted=$1 pattern=$2
  shift 3
  exits "$status_wanted" headroom judge p odd.c "$@"
  printed "$pattern"
}
hog='volatile char *m = malloc(400 << 20); for (x = 0; x < 400 << 20; x += 4096) m[x] = 1;'
ends 1 '^MLE on ' "$hog" --time-limit 10
lacks "$OUT" 'loop'
ends 0 '^AC: every answer is right' "$hog" --answers-only
ends 1 '^WA on ' "$hog s++;" --answers-only
reproduces
ends 1 '^MLE on .*ran out of memory' 'fputs("java.lang.OutOfMemoryError", stderr); return 1;'
ends 1 '^TLE on .*suspended by a signal' 'raise(SIGSTOP);'
ends 1 '^TLE on .*slept or was blocked' 'sleep(60);'
ends 0 '^Note: odd.c sleeps for ([4-9][0-9]{2} ms|[0-9.]+ s)' 'usleep(500000);' --time-limit 0.4
ends 1 '^WA on .*exceeded the output limit of 16,384 KiB' 'for (;;) puts("6 6 6 6 6 6 6 6");' --time-limit 10
ends 1 '^TLE on ' 'static char b[1 << 16]; while (write(2, b, sizeof b)) {}' --time-limit 0.05
ends 0 '^Note: odd.c prints a byte-order mark' 'printf("\xEF\xBB\xBF");'
ends 0 '^AC' 's = *(volatile char *)malloc(9) * 0 + s;' --flags '-O1 -fsanitize=address' --time-limit 2 --memory-limit 500000
ends 0 '^AC' 's = strlen(WORDS) + EVAL + MORE + ONLINE_JUDGE;' --flags "-DWORDS='\"a b\"'" --define EVAL --define MORE=1
ends 1 '^WA' 's = EVAL + MORE;' --define EVAL --define MORE=1
reproduces
refused 'never closed' judge p odd.c --flags "'-O2"

# The built-in problems get all that too.
printf '4\n1\n5\n3\n6\n' >example.in
on_profit() { within 2 200M headroom judge profit --input example.in "$@"; }
put empty.sh ': >profit.out; echo 2'
exits 1 on_profit empty.sh --shrink 0.01
printed 'left nothing in profit.out, while the right answer went to standard output'

put two.sh 'echo 2'
put mixed/1.in '4\n1\n5\n3\n6'
put mixed/1.ans 2
put mixed/more/input/input2.txt '1\n5'
put mixed/more/output/output2.txt 0
put mixed/stray.ans 1
exits 1 on_profit two.sh --tests mixed
printed '^yours more/input/input2.txt +WA'
printed '^Note: Ignored.*stray.ans'
put mixed/more/input/input2.txt '4\n1\n5\n3\n6'
exits 1 on_profit two.sh --tests mixed
printed '^Note: .*expects 0, but the reference solution answers 2'
reproduces

# It is right, linear and slow.
cat >linear <<AWK
#!$(command -v awk) -f
{ for (i = 0; i < 4000; i++) x += i }
END { fflush(); system("$BIN/profit profit.in") }
AWK
exits 1 headroom judge profit linear --case random --time-limit 0.02 --memory-limit 200M
printed '^Cause: (interpreter|start-up) '
left_no_scratch
