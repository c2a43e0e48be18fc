#!/bin/sh
# Instructions are counted wherever a program spends them, at their worth, and until they are sure.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

accepted=p/solutions/accepted

# outside_main STEPS: little enough that a library would be allowed as much to start.
outside_main() {
  early="#define WORK $1\nstatic void work(long n);"
  working $accepted/thread.c "$early\n#include <pthread.h>\nstatic void *run(void *p) { work(20000); return p; }" \
    'pthread_t t; pthread_create(&t, 0, run, 0); pthread_join(t, 0);'
  working $accepted/constructor.c "$early\n__attribute__((constructor)) static void first(void) { work(20000); }" ';'
  working $accepted/at_exit.c "$early\n#include <stdlib.h>\nstatic void last(void) { work(20000); }" 'atexit(last);'
}

new_repository outside
doubling p
outside_main 2
commit 'Begin'
outside_main 3
against_head 1
only_failed p/accepted/at_exit.c p/accepted/constructor.c p/accepted/thread.c
lacks "$OUT" '^allowed'

new_repository stripped
doubling p
put p/headroom.yaml 'flags: -O2 -static -s'
again='char *words[] = {argv[0], "again", NULL}; if (argc == 1)'
working $accepted/a.c '#include "work.h"' ';' "$again { work(20000); execv(argv[0], words); }"
working $accepted/raw.c '#include "work.h"\n#include <sys/syscall.h>' ';' \
  "$again { work(WORK > 10 ? 2000000 : 1); syscall(SYS_execve, argv[0], words, NULL); }"
put $accepted/work.h '#define WORK 10'
commit 'Begin'
put $accepted/work.h '#define WORK 11'
against_head 1
printed '^FAIL p/accepted/a.c: instructions: \+[5-9]\.[0-9]% on 1.in'
printed '^FAIL p/accepted/raw.c: time: '

# filling NAME STEPS STATEMENT: besides its steps, it does that to 16 KiB five hundred times.
filling() {
  working "$accepted/$1.c" "#define WORK $2\n#include <string.h>\nchar to[1 << 14], from[1 << 14]; volatile size_t size = sizeof to;" \
    "work(n); for (int i = 0; i < 500; i++) { char *d = to, *s = from; size_t left = size; $3; __asm__ volatile(\"\" ::: \"memory\"); }"
}

# bytes STEPS STATEMENT: the statement is that of the one that gets faster.
bytes() {
  filling set "$1" 'memset(d, i, left)'
  filling move "$1" 'memmove(d, s, left)'
  [ "$(uname -m)" != x86_64 ] ||
    filling inline "$1" '__asm__ volatile("rep movsb" : "+D"(d), "+S"(s), "+c"(left) :: "memory")'
  filling faster 1 "$2"
}

new_repository bytes
doubling p
bytes 1 'for (size_t k = 0; k < left / 8; k++) ((volatile long *)d)[k] = 0'
commit 'Begin'
bytes 2 'memset(d, 0, left)'
for flags in '-O2 -static' -O2; do
  against_head 1 --flags "$flags"
  printed '^p/accepted/faster.c +faster '
  for name in set move $([ "$(uname -m)" != x86_64 ] || echo inline); do
    printed "^FAIL p/accepted/$name.c: instructions: \+[12]?[0-9]\.[0-9]% "
  done
done

# Each run does from 0% to 12% more, and never as much as a recent one, as if it were seeded from the clock.
new_repository unsteady
doubling p
unsteady() {
  working $accepted/a.c "#define WORK $1\nconst char *const version = \"$2\";\n#include <fcntl.h>" \
    "int f = open(\"$SCRATCH/runs\", O_WRONLY | O_APPEND | O_CREAT, 0600); if (write(f, version, 1) != 1) return 1;
     work(n + n * (lseek(f, 0, SEEK_CUR) * 46 % 121) / 1000);"
}
unsteady 10 a
commit 'Begin'
unsteady 10 b
against_head 0 --json
printed '"count_varies": true'
commit 'Harmless'
unsteady 15 b
against_head 1
printed '^FAIL p/accepted/a.c: instructions: \+[3-6][0-9]\.[0-9]% on 1.in, .*\(the means of [0-9]+ runs\)'
commit 'Slower'
exits 0 headroom history p
printed ' Slower +p/accepted/a.c +instructions '
lacks "$OUT" 'Harmless .* instructions '
left_no_scratch
