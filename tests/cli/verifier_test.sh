#!/bin/sh
# A library as its owner keeps it: what `list` and `verify` make of it.
# shellcheck source=verifier.sh
. "$(dirname "$0")/verifier.sh"

judge_problem double 3 1000
new_repository library
aoj=https://onlinejudge.u-aizu.ac.jp/problems
twice_header lib/twice.h 1
library_test test/macro.test.cpp "#define PROBLEM \\\\\n  \"$JUDGE/double\"\n#include \"lib/twice.h\"" 'twice(n)'
library_test test/comment.c "// competitive-verifier: PROBLEM $JUDGE/double/" '-2 * n'
put lib/twice.py 'def twice(n):\n    return 2 * n'
put test/module.test.py "# verification-helper: PROBLEM $JUDGE/double\nfrom lib.twice import twice\nprint(twice(int(input())))"
library_test test/ignored.test.cpp "#define PROBLEM \"$JUDGE/double\"\n#ifdef __GNUC__\n#define IGNORE\n#endif" 0
library_test test/cached.test.c "/* verify-helper: PROBLEM $aoj/A_1 */"
library_test test/far.test.c "#define PROBLEM \"$aoj/A_2\""
library_test test/further.test.c "#define PROBLEM \"$aoj/A_3\""
library_test test/yuki.test.c '#define PROBLEM "https://yukicoder.me/problems/no/1"'
library_test test/local.c '// competitive-verifier: LOCALCASE ./cases'
put test/cases/deep/a.in 4
put test/cases/deep/a.out 8
put test/alone.c '// competitive-verifier: STANDALONE\nint main(void) { return 0; }'
put README.md "// competitive-verifier: PROBLEM $JUDGE/double"
downloaded .verify-helper/cache "$aoj/A_1" 5 10
before=$(fingerprint .)

exits 0 headroom list .
printed '^double +a problem of Library Checker .* 3 +not here'
printed '^A_1 +a problem of AOJ .* 1 +1 '
complained 'ask to be ignored: test/ignored.test.cpp'
exits 3 headroom verify .
printed '^3 tests of Library Checker are unconfirmed.*git clone https://github.com/yosupo06/'
refused 'names lib, which is no clone' verify . --library-checker lib

export HEADROOM_LIBRARY_CHECKER="$CLONE"
exits 3 headroom verify .
for test in macro.test.cpp comment.c module.test.py; do row "double +test/$test" AC AC; done
row 'A_1 +test/cached.test.c' AC AC
row 'cases +test/local.c' AC AC
row 'standalone +test/alone.c' AC AC
lacks "$OUT" 'sol/correct|far\.test'
printed "^2 tests of AOJ are unconfirmed.*'oj-verify run'"
printed '^1 test of yukicoder is unconfirmed'
printed '^6 as expected, 0 not, 0 skipped, 3 unconfirmed'
[ "$(fingerprint .)" = "$before" ] || fail 'it wrote into the library'
exits 3 headroom verify test/far.test.c --json
as_values
printed 'solutions.*verdict = "?unconfirmed'
exits 3 headroom judge test/far.test.c

# What has passed needs no test to be made again, and an edit is still seen.
rm -r "$XDG_CACHE_HOME/headroom/tests"
exits 0 headroom verify . --filter double
lacks "$ERR" 'making the missing'
put lib/twice.h 'static inline long twice(long n) { return n == 1000 ? 0 : 2 * n; }'
exits 1 headroom verify . --filter double
printed '^FAIL: double/test/macro.test.cpp is WA.* on sizes_01'
twice_header lib/twice.h 1

# competitive-verifier files a problem under its own form of the URL, and keeps the clone.
downloaded .competitive-verifier/cache/problems 'http://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=A_2' 1 3
exits 1 headroom verify test/far.test.c
ln -s "$CLONE" .competitive-verifier/cache/library-checker-problems
exits 0 env -u HEADROOM_LIBRARY_CHECKER headroom verify test/comment.c
rm -r .competitive-verifier

# Without its checker, another right answer cannot be told from a wrong one.
downloaded .verify-helper/cache "$JUDGE/double" 5 10
exits 0 env -u HEADROOM_LIBRARY_CHECKER headroom verify test/module.test.py
exits 3 env -u HEADROOM_LIBRARY_CHECKER headroom verify test/comment.c
printed "only the judge's checker can say"

# A tolerance and a time limit hold for their own test only.
mkdir limits
put limits/cases/a.in 1000
put limits/cases/a.out 2001
spin='({ for (volatile long i = 0; i < 400000000; i++) {} 2001; })'
cases='// competitive-verifier: LOCALCASE //limits/cases'
library_test limits/exact.c "$cases"
library_test limits/lenient.c "$cases\n// competitive-verifier: ERROR 1e-3"
library_test limits/hurried.c "$cases\n// competitive-verifier: TLE 0.01" "$spin"
library_test limits/patient.c "$cases" "$spin"
put limits/crash.c '// competitive-verifier: STANDALONE\nint main(void) { return 3; }'
put limits/other.test.nim "# verification-helper: PROBLEM $JUDGE/double"
exits 1 headroom verify limits
row 'cases +limits/exact.c' AC WA
row 'cases +limits/lenient.c' AC AC
row 'cases +limits/hurried.c' AC TLE
row 'cases +limits/patient.c' AC AC
row 'standalone +limits/crash.c' AC RE
printed '^Skipped double/limits/other.test.nim: .*\.nim'
exits 0 headroom verify limits/hurried.c --time-limit 20
library_test limits/lenient.c "$cases\n// competitive-verifier: ERROR 0,001"
refused "lenient.c: ERROR is '0,001'" verify limits/lenient.c
rm -r limits

# An environment with sanitizers is for answers. Here only its build is slow, or wrong.
put .verify-helper/config.toml '[[languages.cpp.environments]]
CXX = "g++"\nCXXFLAGS = ["-O2", "-DCHECKED", "-fsanitize=undefined", "-fno-sanitize-recover"]
[[languages.cpp.environments]]\nCXX = "g++"\nCXXFLAGS = ["-O2"]'
library_test test/checked.test.cpp '// verification-helper: LOCALCASE ./cases\n// verification-helper: TLE 0.05
#ifdef ONLINE_JUDGE\n#error\n#endif\n#ifdef CHECKED\n#define STEPS 400000000\n#else\n#define STEPS 0\n#endif' \
  '({ for (volatile long i = 0; i < STEPS; i++) {} 2 * n; })'
exits 0 headroom verify test/checked.test.cpp
library_test test/checked.test.cpp '// verification-helper: LOCALCASE ./cases' '({ volatile int most = 2147483647; most = most + 1; 2 * n; })'
exits 1 headroom verify test/checked.test.cpp
printed "is RE.* built with 'g\+\+ .*-fsanitize=undefined"
put .verify-helper/config.toml '[[languages.cpp.environments]]\nCXX = "g++"\n[[languages.cpp.environments]]\nCXX = "g++-0"'
exits 3 headroom verify test/checked.test.cpp
printed 'g\+\+-0, which is not installed'
put .verify-helper/config.toml '[[languages.cpp.environments]]\nCXXFLAGS = []'
refused 'config.toml: line 1: an environment must name its compiler' verify test/checked.test.cpp
rm .verify-helper/config.toml test/checked.test.cpp

# A test runs as if at the top, and imports as Python does. What it opens there is not forgotten.
put python/twice.py 'def twice(n):\n    return 0'
put python/near.test.py "# verification-helper: LOCALCASE //test/cases
import sys\nsys.path.insert(0, 'lib')\nfrom twice import twice\nprint(twice(int(input())))"
put twice.py 'def twice(n):\n    return 1'
exits 0 headroom verify python
put lib/twice.py 'def twice(n):\n    return 3 * n'
exits 1 headroom verify python
rm -r python twice.py

# Macros in a header count. A test is never dropped in silence.
put odd/ignore.h '#define IGNORE'
library_test odd/a.test.cpp "#define PROBLEM \"$JUDGE/double\"\n#include \"ignore.h\"" 0
library_test odd/nameless.test.cpp ''
exits 3 headroom verify odd
printed 'nameless.test.cpp: it names no PROBLEM'
lacks "$OUT" a.test.cpp
library_test odd/nameless.test.cpp '#include "gone.h"'
exits 1 headroom verify odd
library_test odd/both.test.c "// verification-helper: PROBLEM $JUDGE/double\n// verification-helper: STANDALONE"
exits 1 headroom verify odd/both.test.c
row 'double +odd/both.test.c' AC AC
row 'standalone +odd/both.test.c' AC RE
rm -r odd

# A contestant's folder stays a problem, though a solution names where it came from.
cd ..
doubling plain
library_test plain/main.c "#define PROBLEM \"$JUDGE/double\""
library_test plain/old/first.c "#define PROBLEM \"$JUDGE/double\"" 0
exits 0 headroom verify plain
printed '^plain, '

# A library inside a folder has its own top, and hides no problem beside it.
mkdir all
mv plain all/
twice_header all/inner/twice.h 1
library_test all/inner/test/a.test.c "#define PROBLEM \"$aoj/A_1\"\n#include <twice.h>" 'twice(n)'
downloaded all/inner/.verify-helper/cache "$aoj/A_1" 5 10
exits 0 headroom verify all
printed '^2 as expected'
left_no_scratch
