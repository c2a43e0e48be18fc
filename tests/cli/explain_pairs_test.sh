#!/bin/sh
# explain tells apart programs whose main files are the same, keeps each cause with its line, and
# leaves a program its own signals.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

# follow_the_gate PROBLEM SOLUTION: it fails, and the command that it prints finds the working tree's version slower.
follow_the_gate() {
  exits 1 headroom regress --problem "$1" --base HEAD --no-time
  exits 0 sh -c "$(sed -n 's/^To see why: //p' "$OUT")"
  printed "^$2 takes [0-9.,]+ times as long as $2@"
}

new_repository header
doubling p
put headroom.yaml 'include: [lib]'
put lib/k.h '#define WORK 1\nstatic void more(void) {\nfor (volatile int i = 0; i < 1; i++) {} }'
working p/solutions/accepted/a.c '#include <k.h>' 'work(n); more();'
commit 'Begin'
sed -i 's/i < 1;/i < 9000000;/' lib/k.h
follow_the_gate p accepted/a.c
printed ' at line 3 of k.h, in .more.: it does more work'

# Here the solution's name is also the path of its file.
new_repository flags
doubling .
working a.c ''
put headroom.yaml 'flags: -O2 -static -DWORK=1'
commit 'Begin'
put headroom.yaml 'flags: -O2 -static -DWORK=400'
follow_the_gate . a.c

if has_language python3 python3; then
  new_repository module
  doubling p
  for pair in quick:1 slow:2000000; do
    put "${pair%:*}/main.py" '#!/usr/bin/env python3\nimport k\nfor i in range(k.STEPS): pass\nprint(2 * int(input()))'
    put "${pair%:*}/k.py" "STEPS = ${pair#*:}"
  done
  exits 0 headroom explain p quick slow --json
  printed '"slower": "slow"'
fi

# Three lines write for 20 ms each, and one computes for 60 ms, by a timer of CPU time. A busy
# machine would switch tasks in calls of clock(), and draw the samples there.
new_repository causes
doubling p
working quick.c '#define WORK 1'
working two.c '#define WORK 1\n#include <signal.h>\n#include <sys/time.h>
__attribute__((noinline)) static void work(long); static volatile int due; static void note(int number) { due = number; }
static void ask(int ms) { due = 0; signal(SIGPROF, note); setitimer(ITIMER_PROF, &(struct itimerval){{0, 0}, {0, 1000 * ms}}, 0); }
#define FOR(ms, statement) for (ask(ms); !due;) statement' \
  '\nFOR(60, work(10000));\nFOR(20, write(1, "", 0));\nFOR(20, write(1, "", 0) );\nFOR(20, write(1, "", 0)  );'
exits 0 headroom explain p quick.c two.c
printed '[Ii]t spends [0-9.]+ ms writing' # on a busy machine, only as a possible cause
printed '[0-9]+% of the difference is at line 10, in .work.'
lacks "$OUT" 'line 10, in .work.: it spends'

# Its lambda goes on until each of three timers has sent its signal. It blocks every other signal.
working timers.cpp '#define WORK 1\n#include <signal.h>\n#include <sys/time.h>
static volatile int seen; static void note(int signal) { seen = seen | 1 << signal; }
static void ask(decltype(ITIMER_REAL) timer, int number) { signal(number, note); itimerval t = {{0, 0}, {0, 40000}}; setitimer(timer, &t, 0); }' \
  'sigset_t s; sigfillset(&s); sigdelset(&s, SIGALRM); sigdelset(&s, SIGPROF); sigdelset(&s, SIGVTALRM); sigprocmask(SIG_BLOCK, &s, 0);
ask(ITIMER_REAL, SIGALRM); ask(ITIMER_PROF, SIGPROF); ask(ITIMER_VIRTUAL, SIGVTALRM);
[] { while (seen != (1 << SIGALRM | 1 << SIGPROF | 1 << SIGVTALRM)) {} }();'
exits 0 headroom explain p quick.c timers.cpp
printed 'of the difference is at line 13, in .(main::[^ ]*)?operator\(\).'
lacks "$OUT" 'ptrace|to start|instructions are slow|timers.cpp has no lines'
left_no_scratch
