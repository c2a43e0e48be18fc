#!/bin/sh
# The gate on a library: what a change reaches, what it cannot confirm, and where it points.
# shellcheck source=verifier.sh
. "$(dirname "$0")/verifier.sh"

judge_problem double 3 1000
judge_problem unreached 5
echo 'this does not build' >"$CLONE/topic/unreached/gen/sizes.cpp"
export HEADROOM_LIBRARY_CHECKER="$CLONE"
new_repository library
put lib/all.h '#ifdef NEVER\n#include "rare.h"\n#endif\n/* Twice. */ #include <lib/twice.h>'
put lib/rare.h ''
twice_header lib/twice.h 100
twice_header lib/far.h 1
# Its printing costs fifty times as much as the library does.
library_test test/twice.test.c "#define PROBLEM \"$JUDGE/double\"\n#include \"../lib/all.h\"" \
  '({ for (long i = 0; i < 60 * n; i++) snprintf((char[40]){0}, 40, "%ld", i); twice(n); })'
library_test test/other.test.c "#define PROBLEM \"$JUDGE/unreached\""
library_test test/far.test.c '#define PROBLEM "https://yukicoder.me/problems/no/1"\n#include "lib/far.h"' 'twice(n)'
put lib/twice.py 'from . import (\n  first,  # O(1)\n  base,\n)\nTWO = base.TWO\ndef twice(n):\n    return TWO * n'
put lib/base.py 'TWO = 2'
put lib/first.py ''
put lib/unused.py ''
put test/module.test.py '# verification-helper: LOCALCASE ./cases\nimport lib.twice\nprint(lib.twice.twice(int(input())))'
put test/cases/a.in 4
put test/cases/a.out 8
commit Begin
git tag base

checked() {
  wanted=$1
  shift
  exits "$wanted" headroom regress --base base --no-time "$@"
}
undo() { git reset -q --hard base && git clean -qfd; }

echo '# More.' >>lib/unused.py
echo '// New.' >lib/new.h
checked 0
printed '^Not run: 4 tests'
lacks "$ERR" 'building|making'

# These reach a test's files, and not its program.
echo '#error' >>lib/rare.h
echo '// More.' >>lib/far.h
checked 0
complained 'building test/twice.test.c'
printed '^Not run: 4 tests'
undo

twice_header lib/twice.h 110
echo '// An edit that costs nothing.' >>lib/all.h
commit 'A tenth more'
checked 1
printed '^FAIL double/test/twice.test.c: instructions: \+(9\.|10\.)[0-9]% in shared code .*\(\+[01]\.[0-9]% for the whole program\), in twice of lib/twice.h'
printed "^Look at lib/twice.h:3, in twice, from commit $(git rev-parse --short=7 HEAD): for .* 110"
checked 1 --json
as_values
printed 'suspect.line = 3$'

# The workflow of the manual, on a pull request. Its shards together find the same.
workflow() {
  awk '/^```yaml/ { inside = ++seen == 1; next } /^```/ { inside = 0 } inside' "$ROOT/docs/library.md" |
    sed -n "s/^ *\(- \)\{0,1\}run: \(.*$1.*\)/\2/p" | sed "s/\${{ matrix.shard }}/${2:-}/"
}
git -C "$CLONE" init -q -b master
(cd "$CLONE" && commit Begin)
git switch -q --detach base
git merge -q --no-ff -m 'As a pull request is checked out' main
mkdir -p ../headroom/build
ln -s "$BIN" ../headroom/build/bin
cd ..
for _ in clone pull; do
  exits 0 env GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$CLONE.insteadOf" GIT_ALLOW_PROTOCOL=file \
    GIT_CONFIG_VALUE_0=https://github.com/yosupo06/library-checker-problems sh -ec "$(workflow 'git clone')"
done
: >posted
for shard in 1 2 3 4; do
  (cd library && env -u HEADROOM_LIBRARY_CHECKER sh -ec "$(workflow 'headroom regress' $shard)") >"$OUT" 2>"$ERR" || [ $? -eq 1 ] ||
    fail "shard $shard was not checked"
  GITHUB_STEP_SUMMARY=posted sh -ec "$(workflow GITHUB_STEP_SUMMARY)"
done
[ "$(grep -c '^## Regression gate: FAIL' posted) $(grep -c '^## Regression gate: PASS' posted)" = '1 3' ] || fail "$(cat posted)"
cd library
git switch -q main
undo

put lib/base.py 'TWO = 3'
checked 1
printed '^FAIL cases/test/module.test.py: answer'
printed '^Look at lib/base.py:1: TWO = 3'
undo
put test/cases/a.out 9
checked 1
undo
echo 'not C' >>lib/twice.h
checked 1
printed '^FAIL double/test/twice.test.c: answer: it does not build'
undo

# Data that is not here matters once the change reaches its test.
twice_header lib/far.h 2
checked 3
printed '^1 test of yukicoder is unconfirmed'
sed -n 's/.* the line: \(.*\)REASON/\1its judge is down/p' "$OUT" >.regress-base
checked 0
printed '1 accepted'
undo

# A change that reaches many tests says how long it will take.
put .verify-helper/config.toml '[[languages.cpp.environments]]\nCXX = "g++"'
for test in test/*.test.c; do echo '// More.' >>"$test"; done
cp test/twice.test.c test/new.test.c
checked 0
complained 'the change reaches 4 tests, and 3 of them have their data here. That will take about 2 minutes.*--shard'
printed '1 new'
undo

# The slowest case never calls the function that was changed. One of another kind does.
new_repository kinds
twice_header pop.h 3
sed 's/twice/push/; s/n \* 3/n * 6/' pop.h >push.h
library_test queue.test.c '// verification-helper: LOCALCASE ./cases\n#include "pop.h"\n#include "push.h"' \
  'n % 2 ? twice(n) : push(n)'
put cases/pushes_1.in 10000000
put cases/pushes_1.out 20000000
put cases/pops_1.in 10000001
put cases/pops_1.out 20000002
commit Begin
twice_header pop.h 4
exits 1 headroom regress --base HEAD --no-time
printed '^FAIL cases/queue.test.c: instructions: \+33\.[0-9]% on pops_1'

# What git ignores serves both sides. A second environment may be all that an edit changes.
new_repository second
put .gitignore /outside
twice_header outside/twice.h 1
put 'my lib/value.h' '#include "outside/twice.h"\n#ifdef LOCAL\n#define MORE 0\n#else\n#define MORE 0\n#endif\n#define STEPS 1000'
put .verify-helper/config.toml '[[languages.cpp.environments]]\nCXX = "g++"\n[[languages.cpp.environments]]\nCXX = "g++"\nCXXFLAGS = ["-DLOCAL"]'
library_test 'my tests/a.test.cpp' '// verification-helper: LOCALCASE ./cases\n#include "my lib/value.h"' 'twice(STEPS * n) / STEPS + MORE'
put 'my tests/cases/a.in' 100
put 'my tests/cases/a.out' 200
commit Begin
git tag base
checked 0
printed '^Not run: 1 test'
sed -i '3s/0/1/' 'my lib/value.h'
checked 1
printed "answer: built with 'g\+\+ -DLOCAL"
undo
sed -i 's/1000/3000/' 'my lib/value.h'
git mv 'my tests' 'all tests'
checked 1
sed -n 's/.* the line: \(.*\)REASON/\1it is meant/p' "$OUT" >.regress-base
checked 0
undo
sed -i 's/1000/999/' 'my lib/value.h'
sed -i '4s/g++/g++-0/' .verify-helper/config.toml
checked 3
printed 'g\+\+-0, which is not installed'
undo

# One that was too slow before cannot be checked in full, but is no fault of the change.
sed -i 's/1000/4000000/' 'my lib/value.h'
sed -i '1i // verification-helper: TLE 0.01' 'my tests/a.test.cpp'
commit Slow
sed -i 's/4000000/3000000/' 'my lib/value.h'
exits 3 headroom regress --base HEAD --no-time
printed 'both sides are TLE'
left_no_scratch
