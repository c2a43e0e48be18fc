#!/bin/sh
# The gate passes nothing that it did not measure, and fails nothing that does not matter.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"
[ "$SANITIZED" = 0 ] || skip 'regress_rows_test covers the gate under the sanitizers'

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
put headroom.yaml 'time_limit: 60' # a library may then take far longer to start than it does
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

rm p/tests/1.* # with only the example, starting is all that it does
exits 0 headroom regress --problem p --base HEAD
printed '^allowed p/accepted/a.cpp: [0-9,]+ more instructions before and after main'
git checkout -q .

# A real loss is named by the large test, unless it is the small one that became costly.
working $accepted/a.cpp '#define WORK 10' 'work(n + 40000);'
against_head 1
printed '^FAIL p/accepted/a.cpp: instructions: \+(9|10)\.[0-9]% on 1.in'
working $accepted/a.cpp '#define WORK 10' 'work(n == 5 ? 40000 : n);'
against_head 1
printed '^FAIL p/accepted/a.cpp: instructions: \+[0-9.]+% on example.in'

# The costly test is the shortest file; a product of make is stale; and the problem is moved.
new_repository sly
doubling old 20000
for test in 2 3 4 5 6; do
  put old/tests/$test.in 0000000001
  put old/tests/$test.ans 2
done
put .lib/k.h '#define WORK 10'
working old/solutions/accepted/a.c '#include <k.h>'
working old/src/made.c '#include <k.h>'
put old/headroom.yaml 'include: ../.lib\nsolutions: {made: {build: make -C src made, run: src/made}}'
put .gitignore made
commit 'Begin'
CPATH=$PWD/.lib make -s -C old/src made
put .lib/k.h '#define WORK 300'
mv old p
against_head 1
printed '^FAIL p/accepted/a.c: instructions: \+2[0-9]{3}\.[0-9]% on 1.in'
printed '^FAIL p/made: instructions: \+[12][0-9]{3}\.[0-9]% on 1.in'
commit 'Slower, and moved'
exits 0 headroom history p --filter a.c
printed 'Slower, and moved +p/accepted/a.c +time +slower, [0-9.]+× .* on 1.in'

# What a program starts may change while the program does not.
new_repository wrapper
doubling p
put $accepted/a.c '#include <stdlib.h>\n#include <unistd.h>\nint main(void) { return execl("/bin/sh", "sh", getenv("REAL"), NULL); }'
put v1/real 'echo 40000'
put v2/real 'echo 7'
ln -s v1 lib
commit 'Begin'
export REAL="$PWD/lib/real"
against_head 0
ln -sfn v2 lib
against_head 1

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
