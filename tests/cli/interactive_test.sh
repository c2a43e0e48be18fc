#!/bin/sh
# Interactive problems: who is to blame, and the dialogue of a failing test.
# shellcheck source=dialogues.sh
. "$(dirname "$0")/dialogues.sh"

icpc_dialogue p
s=p/submissions
doubling $s/accepted/talks_on.c '' 'for (x = 0; x < 400000; x++) puts("thanks");' # more than a pipe holds
doubling $s/accepted/looks_around.c 'if (fopen("1.in", "r") != NULL || lseek(0, 0, SEEK_SET) == 0) return 1;'
doubling $s/wrong_answer/wrong.c 'x += x == 20;'
doubling $s/wrong_answer/then_crashes.c 'if (x == 2) { puts("7"); fflush(stdout); abort(); }'
doubling $s/wrong_answer/then_spins.c 'if (x == 2) { puts("7"); fflush(stdout); for (;;) {} }'
in_c $s/wrong_answer/floods.c 'for (;;) puts("2");'
in_c $s/wrong_answer/leaves.c ''
doubling $s/run_time_error/crashes.c 'if (x == 2) abort();'
doubling $s/run_time_error/crashes_last.c '' 'return 1;'
in_c $s/run_time_error/closes_first.c 'fclose(stdout); usleep(50000); return 1;'
in_c $s/time_limit_exceeded/no_flush.c 'while (scanf("%ld", &x) == 1 && x != 0) printf("%ld\n", 2 * x);'
doubling $s/time_limit_exceeded/spins_last.c '' 'for (;;) {}'
exits 0 headroom verify p
printed '^p, an ICPC package, 2025-09 \(interactive\)'
printed '^13 as expected, 0 not'
printed 'no_flush.c waited for input .*it may not have flushed its output'

exits 1 headroom judge p wrong_answer/wrong.c --out failures
printed '^WA .*rejected by the interactor: no double of 20'
printed '^  \.\.\. \(26 left out\)'
printed '^Saved as failures/wrong.failure.in and failures/wrong.failure.interaction'
{ seq 19 | awk '{ print "<" $1; print ">" 2 * $1 }' && printf '<20\n>42\n'; } >wanted
cmp wanted failures/wrong.failure.interaction || fail 'not the whole dialogue'
reproduces
exits 1 headroom judge p time_limit_exceeded/no_flush.c --json --out failures
printed '"verdict": "TLE"'
printed '"interaction": "failures/no_flush.failure.interaction"'
[ "$(cat failures/no_flush.failure.interaction)" = '<1' ] || fail 'not what was sent before the deadlock'

# The interactor's time and memory are its own, and longer than the solution may sleep.
rm -r $s
icpc_dialogue p "fputs(\"run\\n\", fopen(\"$SCRATCH/runs\", \"a\"));
  char *volatile block = malloc(100 << 20); memset(block, 1, 100 << 20); while (clock() < CLOCKS_PER_SEC / 2) {} sleep(1);"
exits 0 headroom verify p --time-limit 0.05
row accepted/right.c AC AC
[ "$(wc -l <"$SCRATCH/runs")" -lt 6 ] || fail 'so slow a dialogue was repeated for an interval'

# It writes more than a pipe holds before it reads.
icpc_dialogue p 'for (x = 0; x < 2000000; x++) putchar(32);'
in_c $s/wrong_answer/never_reads.c ''
in_c $s/time_limit_exceeded/only_writes.c 'for (;;) puts("2");'
exits 0 headroom verify p
printed 'only_writes.c waited to write .*it may not be reading its input'
rm -r $s

# Its failure is the problem's, unless the solution has failed first.
icpc_dialogue p 'raise(SIGSEGV);'
refused 'the interactor output_validator failed on secret/1.in: it was killed by signal 11' verify p
icpc_dialogue p '' 'if (scanf("%ld", &x) != 1) return 0;'
refused 'the interactor .* exited with status 0' verify p
doubling crashes.c '' 'abort();'
exits 1 headroom judge p crashes.c --out failures
printed '^RE on'
rm -r p/output_validator
refused 'the problem is interactive, but has no output validator' verify p

# A plain folder: by testlib's convention, with a checker for what the interactor wrote; and by ICPC's.
put q/tests/1.in 5
interactor q/interactor.c 0 1 '' 'if (scanf("%ld", &x) == 1) fprintf(fopen(argv[2], "w"), "%ld\n", x);'
doubling q/solutions/accepted/right.c '' 'puts("7");'
doubling q/solutions/wrong_answer/wrong.c 'x++;'
doubling q/solutions/other.c '' 'puts("8");'
exits 0 headroom verify q
in_c q/checker.c 'long y = 1; return fscanf(fopen(argv[2], "r"), "%ld", &x) + fscanf(fopen(argv[3], "r"), "%ld", &y) != 2 || x != y;'
exits 1 headroom verify q
printed 'other.c is WA.*rejected by the checker'
put q/headroom.yaml 'interactor: {convention: icpc}'
refused "by ICPC's convention the interactor decides, so checker.c cannot be used" verify q
rm q/checker.c
refused 'the interactor interactor.c failed' verify q
interactor q/interactor.c 42 43
exits 0 headroom verify q
left_no_scratch
