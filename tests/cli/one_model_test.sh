#!/bin/sh
# Every option, and every way to name a solution, serves a built-in problem and a user's own alike.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
export HEADROOM_CPU=baseline

put tests/a.in '4\n1\n5\n3\n6'
put tests/a.ans 2
exits 0 headroom verify profit --tests tests --time-limit 1 --memory-limit 1G
printed 'within 1.00 s and 1,048,576 KiB'
row 'heap\+scanf' '' AC
exits 0 headroom verify profit --tests tests --time-limit 1 --memory-limit 100
row 'heap\+scanf' '' MLE

for name in heap swar heap+swar; do
  exits 0 within 2 1G headroom judge profit $name --input tests/a.in
  printed "^[a-z]*\\+?$(echo $name | tr + .)\\+?[a-z]* for profit"
done
put heap '#!/bin/sh\necho 3' # a file wins, as it must for a compiled solution
exits 1 within 2 1G headroom judge profit heap --input tests/a.in --shrink 0.01
rm heap
refused "unknown reader 'swa'" judge profit heap+swa
exits 0 headroom limit profit --accept heap --memory-limit 1G
printed 'or more, as no solution is meant to be too slow'

# The options reach a built-in solver: this macro spoils its answer.
put spoil.h '#include <unistd.h>\n#define write(fd, text, size) ((write)(fd, "77", 2) * 0 + (size))'
exits 1 within 2 1G headroom verify profit --tests tests --flags "-w -include $PWD/spoil.h"
printed "heap\\+scanf is WA: on a.in it printed '77'"
exits 0 within 2 1G headroom bench --quick --problem profit --filter heap+buffered --flags -O0 --define MINE --out study
holds study/results.json '"flags": "cc -std=gnu17 -O0 -DONLINE_JUDGE -DMINE"'
lacks study/results.json '"kind": "kernel"'
holds study/REPORT.md 'solver was built with cc'
holds study/results.json '"kind": "program".*"user_ms": \[.*"system_ms": \[.*"page_faults": \[[1-9]'

# One option with two values.
refused "compiler takes one value, but was given both 'g\\+\\+' and 'clang\\+\\+'" \
  race profit heap dp --compiler g++ --compiler clang++
refused 'filter takes one value' bench --filter profit --filter tva
refused 'seed takes one value' gen profit random --seed 18446744073709551614 --seed 18446744073709551615
exits 0 headroom verify profit --tests tests --time-limit 1 --time-limit '1000 ms' --memory-limit 1G \
  --memory-limit 1048576 --json --json

# A commit's solution, for every command that takes a solution.
mkdir repository
cd repository
git init -q
small_problem p
commit first
summing p/solutions/accepted/sum 's++'
for name in accepted/sum p/solutions/accepted/sum; do
  exits 0 headroom judge p $name@HEAD
  printed "^$name@HEAD for p"
  exits 0 headroom limit p --accept $name@HEAD --reject $name
  exits 1 headroom limit p --accept $name --reject $name@HEAD
done
git checkout -q p
exits 0 headroom regress --problem p --self-test --trials 2
printed '^unchanged code +ok +2 +0 '
printed 'only false alarms were measured'
left_no_scratch
