#!/bin/sh
# race. Each winner here is several times as fast; unit/race_test has the close calls.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"

exits 0 headroom race profit dp-table heap+scanf --shape random --shape all-equal --out figure
printed '^random +[0-9.]+ ms +[0-9.]+ ms +0\.[0-9]+× \([0-9.]+ to [0-9.]+\)†? +[0-9,]+ KiB +[0-9,]+ KiB$'
printed '^heap\+scanf wins by worst case: it is [0-9.]+× \(.*\) as fast as dp-table'
printed '^Note: dp-table is over the memory limit'
xmllint --noout --nonet figure/race.svg || fail 'no well-formed figure'
tr -d ' \n' <figure/race.json >json
holds json '^\{"winner":"heap\+scanf",'
holds json '"contenders":\[\{"name":"dp-table","cpu_ms":[0-9.]+,"peak_kib":[0-9]+,"ratio":1.0,"low":1.0,"high":1.0,.*"shapes":\[\{"name":"random"'

exits 0 headroom race profit dp heap --kernel --n 1500 --shape random --json
printed '"winner": "heap"'
printed '"peak_kib": null'

# Without the rounds for an interval there is no winner, however clear the lead.
exits 3 headroom race profit dp-table heap --shape random --seconds 0.001
printed '^Too close to call.*too few rounds; raise --seconds'

exits 1 headroom race profit heap "$ROOT/tests/solutions/profit/rising_only.c"
printed 'rising_only.c is wrong: on .* printed'
printed 'Nothing was timed'
exits 0 headroom validate profit race.failure.in

refused "unknown solution or file 'heep'" race profit heep dp
refused 'takes N up to 5,000' race profit dp-table heap --n 6000 --shape random
refused 'heap\+scanf is not one' race profit heap+scanf dp --kernel
refused "breaks the statement's" race profit heap "$ROOT/tests/solutions/profit/rising_only.c" --shape random-wide
refused 'run it in a checkout' race profit heap@HEAD heap

# A user's own problem, and an edit to one of its solutions. Each of two is the slower somewhere.
mkdir repository
cd repository
git init -q
small_problem p
put p/tests/2.in '1\n9'
put p/headroom.yaml 'time_limit: 0.05'
spin() { echo "for (x = 0; x < (n == $1 ? $2 : 0); x++) s += 0;"; }
summing_in_c p/solutions/accepted/a.c "$(spin 1 40000000)"
summing p/solutions/endless 'while (n == 1) {}'
commit first
summing_in_c p/solutions/accepted/a.c "$(spin 3 8000000)"
for name in accepted/a.c p/solutions/accepted/a.c; do
  exits 0 headroom race p $name@HEAD $name --seconds 20
  printed "^$name wins by worst case: .* as fast as $name@HEAD; $name@HEAD leads on 1.in"
done
exits 0 headroom race p endless accepted/sum
printed 'it is more than [0-9,.]+× as fast as endless'
refused "'nowhere' is not a commit" race p accepted/a.c@nowhere accepted/sum

# A static executable runs from a copy, and still finds the files around it.
put tools/starter.c "#include <stdio.h>\n#include <unistd.h>\n#include <libgen.h>
int main(void) {
  char own[4096] = {0}, other[8192];
  if (readlink(\"/proc/self/exe\", own, sizeof own - 1) < 0) return 1;
  FILE *note = fopen(\"$SCRATCH/ran-as\", \"w\");
  fprintf(note, \"%s\\\\n\", own);
  fclose(note);
  sprintf(other, \"%s/../p/solutions/accepted/sum\", dirname(own));
  return execlp(\"awk\", \"awk\", \"-f\", other, NULL);
}"
cc -static tools/starter.c -o tools/starter
exits 0 headroom judge p tools/starter --time-limit 5
holds "$SCRATCH/ran-as" '-program/.*/tools/starter$'
cd ..

# An edit to a built-in kernel.
copy_profit_checkout
commit first
sed -i 's/^Outcome profit_heap(.*{$/&\n  for (volatile int i = 0; i < 8000000; i++) {}/' impl/profit/heap.c
if [ "$SANITIZED" = 0 ]; then
  exits 0 env HEADROOM_CPU=baseline headroom race profit heap@HEAD heap --shape random
  printed '^heap@HEAD wins on random'
fi
left_no_scratch
