#!/bin/sh
# Verdicts on programs of several processes, on late memory and on debug output; and faults of the
# machine. Each time and size is far from its limit.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# solution FOLDER/NAME STATEMENTS: BURN(ms) uses CPU time, and HOLD(MiB) memory.
solution() {
  summing_in_c "p/solutions/$1.c" "$2"
  sed -i -e '1i #include <pthread.h>\n#include <sys/wait.h>\n#include <time.h>' \
    -e '1i #define BURN(ms) while (clock() < (ms) * 1000L) {}' \
    -e '1i #define HOLD(mib) for (volatile char *m = malloc(mib << 20), *e = m + (mib << 20); m < e; m += 4096) *m = 1' \
    "p/solutions/$1.c"
}
sum_test p/tests/1
put p/headroom.yaml 'time_limit: 10\nmemory_limit: 64M'
solution accepted/shares 'HOLD(30); for (x = 0; x < 4; x++) if (!fork()) { usleep(50000); _exit(0); } while (wait(0) > 0) {}'
solution accepted/borrows 'HOLD(40); if (!vfork()) { usleep(50000); _exit(0); }'
solution accepted/in_turn 'for (x = 0; x < 3; x++) { if (!fork()) { HOLD(30); _exit(0); } wait(0); }'
solution accepted/chatty 'static char line[1 << 16]; memset(line, 120, sizeof line); for (x = 0; x < 400; x++) fwrite(line, 1, sizeof line, stderr); fputs("OutOfMemoryError", stderr);'
solution memory_limit_exceeded/together 'for (x = 0; x < 4; x++) if (!fork()) { HOLD(30); sleep(1); _exit(0); } while (wait(0) > 0) {}'
solution run_time_error/last_words 'for (x = 0; x < 300000; x++) fputs("a debug line\n", stderr); fputs("the last words", stderr); return 3;'
exits 0 headroom verify p --json
printed 'exited with status 3: .*the last words'

# These go by the CPU's clock, so they need no loose limit.
rm -r p/solutions
solution accepted/plain ''
solution time_limit_exceeded/unwaited 'signal(SIGCHLD, SIG_IGN); for (x = 0; x < 200; x++) { if (!fork()) { BURN(3); _exit(0); } wait(0); }'
solution time_limit_exceeded/late 'BURN(400); HOLD(400);'
exits 0 headroom verify p --time-limit 0.2
exits 0 headroom bench --problem p --quick --filter late --time-limit 0.2 --out study
exits 0 headroom report study --out again
holds again/REPORT.md 'late.c \| TLE \| TLE '

# No program can change a test, even through a descriptor that is open for reading.
rm -r p/solutions
summing_in_c p/solutions/accepted/writer.c 'FILE *f = fopen("/dev/stdin", "w"); if (f) fputs("9", f), fclose(f);'
put p/validator.sh 'true >/dev/stdin; echo 9 >>/proc/self/fd/0; exit 0'
# shellcheck disable=SC2016 # the checker's own arguments
put p/checker.sh 'cmp "$2" "$3" || exit 1; for file; do echo 9 >"$file"; done'
before=$(fingerprint p)
exits 0 headroom verify p
exits 0 headroom bench --problem p --quick --out study
[ "$(fingerprint p)" = "$before" ] || fail 'a test was changed'
rm p/validator.sh p/checker.sh

# A stack that the machine will not give is no fault of the program. Any other crash still is.
summing_in_c deep.c 'volatile char frame[32 << 20]; frame[s] = 1; s += frame[s] - 1;'
summing_in_c null.c '*(volatile char *)(s - 6) = 1;'
exits 0 headroom judge p deep.c
unprivileged=
[ "$(id -u)" -ne 0 ] || unprivileged='setpriv --bounding-set=-sys_resource'
exits 2 sh -c "ulimit -s 8192; $unprivileged headroom judge p deep.c"
complained "only 8,192 KiB of the 65,536 KiB .*ulimit -Hs"
exits 1 sh -c "ulimit -s 8192; $unprivileged headroom judge p null.c"
printed '^RE on '

if unshare -rm mount -t tmpfs none "$TMPDIR" 2>/dev/null; then
  # shellcheck disable=SC2016 # for the inner shell
  exits 2 unshare -rm sh -c 'mount -t tmpfs -o noexec none "$TMPDIR" && headroom verify p'
  complained 'mounted with noexec. TMPDIR'
fi
left_no_scratch
