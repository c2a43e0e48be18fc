#!/bin/sh
# `history` before a program was written: today's version of it, with each commit's shared code.
# shellcheck source=verifier.sh
. "$(dirname "$0")/verifier.sh"

step() { printed "^[0-9a-f]{7} +$1 +.* instructions +$2"; }

new_repository library
put README.md 'Nothing yet.'
put other.c ''
commit Empty
put old/name.h '#include "steps.h"\nstatic inline long other(long n) { return n; }'
put old/steps.h '#define STEPS 10'
commit 'Too early'
twice_header old/name.h STEPS
sed -i '1i #include "steps.h"' old/name.h
commit Begin
put old/steps.h '#define STEPS 30'
commit Slower
mkdir lib
git mv old/name.h lib/twice.h
git mv old/steps.h lib/steps.h
commit 'Move the header'
put test/cases/a.in 20000
put test/cases/a.out 40000
library_test test/first.c '// competitive-verifier: LOCALCASE //test/cases\n#include "lib/twice.h"' 'twice(n)'
doubling plain
library_test plain/solutions/accepted/a.c '#include "../../../lib/twice.h"' 'twice(n)'
commit 'Add tests'
put lib/steps.h '#define STEPS 20'
commit Faster
git mv test/first.c test/twice.c
commit 'Rename the test'
before=$(fingerprint .)

for problem in test/twice.c plain; do
  exits 0 headroom history $problem
  step Slower '2\.[0-9]+×'
  step Faster '-3'
  [ "$(grep -c ' instructions  ' "$OUT")" -eq 2 ] || fail 'there are other steps'
  printed "is newer than the code that it uses. Up to $(git rev-parse --short=7 HEAD~3)"
  printed "Not in the earlier commits.*from $(git rev-parse --short=7 HEAD~5)"
done
[ "$(fingerprint .)" = "$before" ] || fail 'it wrote into the library'

exits 0 headroom history . --since HEAD~2 # each problem finds its tests in the commits that they share
printed '^plain/accepted/a.c  *[0-9]'

# Today's test does more than its first version. The library is not to blame for the difference.
sed -i 's/twice(n)/twice(n) + twice(n) - twice(n)/' test/twice.c
commit 'Test more'
exits 0 headroom history test
step Slower ''
step 'Test more' ''
lacks "$OUT" '^[0-9a-f]{7} +Add tests'
printed 'also differs at .* no step'
printed 'Earlier names of cases/test/twice.c: test/first.c until'

# A name that another header had before; and a template that came with the test.
new_repository reused
twice_header twice.h 100
twice_header fast.h 10
commit Begin
twice_header fast.h 20
commit Slower
git rm -q twice.h
commit 'Drop the old one'
git mv fast.h twice.h
commit 'Take its name'
twice_header twice.h 40
commit 'Slower again'
put template.h '#include <stdlib.h>'
put cases/a.in 20000
put cases/a.out 40000
library_test a.c '// competitive-verifier: LOCALCASE ./cases\n#include "template.h"\n#include "twice.h"' 'twice(n)'
commit 'Add a test'
exits 0 headroom history a.c
step 'Slower again' ''
lacks "$OUT" 'Drop the old one'
left_no_scratch
