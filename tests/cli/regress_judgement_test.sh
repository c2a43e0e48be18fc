#!/bin/sh
# The gate passes nothing that it did not measure, and fails nothing that does not matter.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"
[ "$SANITIZED" = 0 ] || skip 'a sanitized launcher hides the memory of a small program'

accepted=p/solutions/accepted

# solutions STEPS: some whose work valgrind sees only if it follows them.
solutions() {
  working $accepted/child.c "#define WORK $1" 'if (fork() == 0) { work(n); _exit(0); } wait(0);'
  working $accepted/after_exec.c "#define WORK $1" '' 'if (argc == 1) execl(argv[0], argv[0], "again", NULL);'
  working $accepted/before_exec.c "#define WORK $1" ';' \
    'if (argc == 1) { work(20000); execl(argv[0], argv[0], "again", NULL); }'
}

new_repository hidden
doubling p
solutions 10
working $accepted/broken.c '#define WORK not C'
working $accepted/crashes.c '#define WORK 10' '__builtin_trap();'
working $accepted/wrong.c '#define WORK 10' 'work(n++);'
put $accepted/other.rb 'puts 40000'
put p/headroom.yaml 'languages: {ruby: {extensions: [.rb], run: "no-such-ruby {main}"}}'
commit 'Begin'
solutions 11
for name in broken crashes; do working $accepted/$name.c '#define WORK 10'; done
working $accepted/wrong.c '#define WORK 300'
put $accepted/other.rb 'sleep 1; puts 40000'
against_head 1
for name in child after_exec before_exec; do
  printed "^FAIL p/accepted/$name.c: instructions: \+9\.[0-9]% on 1.in"
done
printed '^FAIL p/accepted/broken.c: unmeasured: it does not build in the base: .*error'
printed '^FAIL p/accepted/crashes.c: unmeasured: on 1.in the base was killed by signal'
printed '^FAIL p/accepted/other.rb: unmeasured: its code may have changed, but ruby is not installed'
printed '^FAIL p/accepted/wrong.c: instructions: \+2[0-9]{3}\.'
put .regress-base 'accept p/accepted/broken.c: it builds now'
against_head 0 --filter broken

new_repository small
doubling p 400000
put p/tests/example.in 5
put p/tests/example.ans 10
working $accepted/a.cpp '#define WORK 10'
commit 'Begin'
working $accepted/a.cpp '#define WORK 10\n#include <iostream>'
exits 0 headroom regress --problem p --base HEAD --json
printed '"minor": true'
printed '"unchanged": false'
put p/headroom.yaml 'memory_limit: 8 MiB' # where the library's pages are a real share
against_head 1
printed '^FAIL p/accepted/a.cpp: memory: .* on 1.in'
rm p/headroom.yaml

# A real loss is named by the large test, unless it is the small one that became costly.
working $accepted/a.cpp '#define WORK 10' 'work(n + 40000);'
against_head 1
printed '^FAIL p/accepted/a.cpp: instructions: \+(9|10)\.[0-9]% on 1.in'
working $accepted/a.cpp '#define WORK 10' 'work(n == 5 ? 40000 : n);'
against_head 1
printed '^FAIL p/accepted/a.cpp: instructions: \+[0-9.]+% on example.in'

# The base waits for the kernel, which valgrind does not count.
new_repository faster
doubling p
working $accepted/a.c '#define WORK 10\n#include <fcntl.h>\nstatic char page[1 << 18];' \
  'work(n); for (int i = 0, zeros = open("/dev/zero", O_RDONLY); i < 1000; i++) read(zeros, page, sizeof page);'
commit 'Begin'
working $accepted/a.c '#define WORK 12'
against_head 1
printed '^If the code is faster in spite of its instructions'
exits 0 headroom regress --problem p --base HEAD
printed '^p/accepted/a.c +faster +\+1[0-9]\.[0-9]% on 1.in .* -[0-9.]+% \(-'
printed '^allowed p/accepted/a.c, since it is faster: instructions: \+1'
left_no_scratch
