#!/bin/sh
# A library's test names its own problem, so the commands take it alone; and the page of `bench`.
# shellcheck source=verifier.sh
. "$(dirname "$0")/verifier.sh"

judge_problem double 3 1000
export HEADROOM_LIBRARY_CHECKER="$CLONE"
new_repository library
names="// competitive-verifier: PROBLEM $JUDGE/double"
twice_header lib/quick.h 1
twice_header lib/slow.h 40000
library_test 'my tests/quick.c' "$names\n#include \"lib/quick.h\"" 'twice(n)'
library_test 'my tests/slow.c' "$names\n#include \"lib/slow.h\"" 'twice(n)'
library_test 'my tests/<b>wrong.c' "$names" n
put 'my tests/unit.c' '// competitive-verifier: STANDALONE\nint main(void) { return 0; }'
commit Begin

cd 'my tests'
exits 0 headroom judge quick.c
exits 1 headroom judge '<b>wrong.c' --out "$SCRATCH/found"
printed "^  headroom judge '<b>wrong.c' --case sizes_00"
exits 0 headroom race slow.c quick.c --seconds 1
printed '^To see why: headroom explain .*quick.c slow.c'
exits 0 headroom race slow.c --seconds 1 --json
as_values
printed '^\.?winner = "?sol/correct.cpp'
refused 'slow.c is a test of double, but unit.c is one of standalone' race slow.c unit.c
exits 0 headroom explain slow.c --shape sizes_01
printed 'slow.h'
twice_header ../lib/quick.h 40000
exits 0 headroom race quick.c@HEAD quick.c --seconds 1 --json
as_values
printed '^\.?winner = "?quick.c@HEAD'
git checkout -q ../lib
cd ..

exits 1 headroom bench . --out "$SCRATCH/page" --json
as_values
[ "$(sed -n 's/^\.ranking.*\.name = "my tests.\(.*\)"/\1/p' "$OUT" | xargs)" = '<b>wrong.c slow.c quick.c unit.c' ] || fail 'the order is wrong'
printed 'ranking.*slow.c\].ratio = [1-9][0-9]*\.'
printed 'ranking.*unit.c\].unit_test = true'
holds "$SCRATCH/page/index.html" '&lt;b&gt;wrong.c is WA'
holds "$SCRATCH/page/REPORT.md" 'Without a reference'
xmllint --noout "$SCRATCH/page/plots/ranking.svg"
left_no_scratch
