#!/bin/sh
# hunt: each kind of planted fault is found, and nothing else is. A search ends at its find, so no
# check here waits for the clock, except where the find is within the limits.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# Up to 300 numbers, from -50 to 1000. The tests are far from all three bounds.
list_problem() {
  put "$1/tests/1.in" '9\n40 17 93 25 61 88 12 70 34'
  put "$1/tests/1.ans" 440
  put "$1/headroom.yaml" 'reference: accepted/sum\ntime_limit: 0.2\nmemory_limit: 32 MiB'
  summing "$1/solutions/accepted/sum"
  put "$1/validator.awk" "#!$(command -v awk) -f
{ print >>\"$SCRATCH/validated\" }
NR == 1 { n = \$1; bad = !/^[0-9]+\$/ || n < 1 || n > 300 }
NR == 2 { bad += NF != n; for (i = 1; i <= NF; i++) bad += \$i < -50 || \$i > 1000 }
END { exit bad || NR != 2 }"
}
list_problem p

# Slow only on a rising list that is longer than the tests.
summing p/solutions/accepted/slow
sed -i 's/s += .i }/{ s += $i; falls += i > 1 \&\& $i < last; last = $i } while (n == 300 \&\& !falls \&\& $1 < $n) s++ }/' p/solutions/accepted/slow
before=$(fingerprint p)
exits 1 headroom hunt p accepted/slow --out finds
printed '^accepted/slow +TLE .* finds/slow-1.in$'
printed 'The input: the values of line 2, sorted \(from the test 1.in, drawn again with the size 300\)'
[ "$before" = "$(fingerprint p)" ] || fail 'hunt wrote into the problem'
holds finds/plots/times.svg 'accepted/slow'
holds finds/index.html 'gets TLE'
holds finds/hunt.json '"input": "finds/slow-1.in"'
left_no_scratch

# The find is a test: it is valid, the reference passes it, and the slow solution no longer does.
cp -r p stronger
cp finds/slow-1.in finds/slow-1.ans stronger/tests
exits 0 headroom validate stronger finds/slow-1.in
exits 1 headroom verify stronger
row accepted/sum AC AC
row accepted/slow AC TLE
exits 1 headroom hunt stronger accepted/slow
printed 'already gets TLE on the test slow-1.in'
rm p/solutions/accepted/slow

# A wrong answer is shrunk, and the other solutions are asked about it.
summing p/solutions/accepted/clamped 'if (s < 0) s = 0'
summing p/solutions/accepted/same 'if (s <= 0) s = 0'
summing p/solutions/accepted/other 'if (s < 0) s = 7'
hunt_clamped() {
  rm -f "$SCRATCH/validated"
  exits 1 headroom hunt p accepted/clamped "$@"
}
hunt_clamped --seed 5
printed "On it, accepted/clamped and accepted/same print '0'; accepted/sum prints '-1'; accepted/other prints '7'"
printed 'the validator may allow more than the statement does'
[ "$(cat headroom-finds/clamped-1.*)" = "$(printf '1\n-1')" ] ||
  fail 'the find is not the smallest, or has an answer that is in doubt'

# The seed decides the inputs, and an earlier find stays.
first=$(cksum <"$SCRATCH/validated")
hunt_clamped --seed 5 --json
printed '"verdict": "WA"'
printed '"input": "headroom-finds/clamped-2.in"'
[ "$first" = "$(cksum <"$SCRATCH/validated")" ] || fail 'one seed gave other inputs'
hunt_clamped --seed 6
[ "$first" != "$(cksum <"$SCRATCH/validated")" ] || fail 'two seeds gave the same inputs'
rm p/solutions/accepted/clamped p/solutions/accepted/same p/solutions/accepted/other

summing crashing 'if (n > 11) exit 3'
exits 1 headroom hunt p crashing
printed '^crashing gets RE'
[ "$(head -n 1 headroom-finds/crashing-1.in)" = 12 ] || fail 'the crash was not shrunk to its least size'

summing_in_c large.c 'for (long i = 0; n > 100 && i < 48; i++) s += ((volatile char *)memset(malloc(1 << 20), 1, 1 << 20))[i] - 1;'
exits 1 headroom hunt p large.c --time-limit 5
printed '^large.c gets MLE'

# Where accepted solutions fail one input in different ways, the validator is the first suspect.
lacks "$OUT" 'against the statement'
cp -r p lax
summing lax/solutions/accepted/crashing 'if (s < 0) exit 3'
summing lax/solutions/accepted/clamped 'if (s < 0) s = 0'
exits 1 headroom hunt lax accepted/crashing --json --out lax-finds
printed '"suspect_validator": true'
printed 'in different ways \(accepted/crashing gets RE; the answers differ\)'

# A slow validator does not see every input. Those that it refuses are nobody's fault, though one
# solution crashes on them and the other is wrong. The real fault begins after 80 inputs.
list_problem lazy
mv lazy/validator.awk strict.awk
sed -i 's/n < 1 ||/n < 1 || n == 6 || n == 7 ||/' strict.awk
put lazy/validator.sh "[ -e '$SCRATCH/late' ] || sleep 0.1\nawk -f '$PWD/strict.awk'"
summing lazy/solutions/accepted/sum 'if (n == 6) exit 3'
summing lazy/solutions/accepted/late "runs = \"$SCRATCH/runs\"; print n, s >>runs; close(runs)
while ((getline line <runs) > 0) count += !seen[line]++
if (count >= 80) print \"\" >\"$SCRATCH/late\"
if (n == 7) s++; else if (count >= 80 && n > 9) exit 4"
exits 1 headroom hunt lazy accepted/late --seconds 300 --time-limit 5 --json --out lazy-finds
printed '"verdict": "RE"'
printed '"unvalidated": [1-9]'
printed '"suspect_validator": false'
lacks "$OUT" 'reference solution failed|Not every accepted'
[ "$(head -n 1 lazy-finds/late-1.in)" = 10 ] || fail 'the find is not the valid one'

# uneven CODE RUN ACTION: one input is much slower than the tests. ACTION is what the solution does
# instead on the runs of that input for which RUN holds.
uneven() {
  rm -rf uneven-runs uneven-finds
  cat >uneven.c <<CODE
#include <stdio.h>
#include <time.h>
static void work(long ms) { while (clock() < CLOCKS_PER_SEC / 1000 * ms) {} }
int main(void) {
  long n, value, sum = 0, digest = 0, slow_digest = 0, runs = 0;
  if (scanf("%ld", &n) != 1) return 1;
  while (scanf("%ld", &value) == 1) sum += value, digest = (digest * 31 + value) % 1000000007;
  FILE *notes = fopen("$PWD/uneven-runs", "r");
  if (notes != NULL && fscanf(notes, "%ld %ld", &slow_digest, &runs) != 2) return 1;
  if (n == 300 && (runs == 0 || digest == slow_digest)) {
    notes = fopen("$PWD/uneven-runs", "w");
    fprintf(notes, "%ld %ld", digest, ++runs);
    fclose(notes);
    if ($2) $3;
    work(60);
  }
  printf("%ld\\n", sum);
}
CODE
  exits "$1" headroom hunt p uneven.c --seconds 3 --out uneven-finds
  holds uneven-finds/uneven-1.in '^300$'
}
uneven 0 'runs == 2' 'work(260)'
uneven 1 'runs >= 2' 'return 1'
printed '^uneven.c +RE '
# The fifth run is the first after the search.
uneven 1 'runs >= 5' 'work(9000)'
printed '^uneven.c +TLE '

# An interrupt keeps what was found. The second solution sends it, on its first new input.
summing stopper "if (n != 9) system(\"kill \$(cat $SCRATCH/pid)\")"
# shellcheck disable=SC2016
exits 143 sh -c 'echo $$ >"$0/pid"; exec headroom hunt p crashing stopper --time-limit 5 --out stopped' "$SCRATCH"
printed '^crashing +RE .*stopped/crashing-1.in$'
printed 'Its hunt was interrupted'
holds stopped/crashing-1.ans '^0$'
left_no_scratch

# Three inputs are valid. A solution that is wrong on all others holds, and the search ends early.
put few/tests/1.in 2
put few/tests/1.ans 2
put few/solutions/accepted/a.sh cat
put few/solutions/accepted/b.sh "grep -x '[123]'"
put few/validator.sh "grep -qx '[123]'"
put few/headroom.yaml 'reference: accepted/a.sh'
exits 0 headroom hunt few accepted/b.sh --json
printed '"verdict": "AC"'
printed '"input": null'
printed '"tried": 3'

# Where the reference crashes, nobody else is blamed.
put few/solutions/accepted/a.sh "grep -x '[12]'"
put few/solutions/accepted/b.sh 'tr 3 4'
exits 1 headroom hunt few
printed '^accepted/a.sh +RE'
printed '^accepted/b.sh +undecided'
printed 'On 1 input the reference solution failed'

# Without a validator that refuses anything, only a generator may make an input.
put few/validator.sh true
refused 'nothing can make a new input. Its input validator accepts nonsense' hunt few
rm p/validator.awk
refused 'nothing can make a new input. It has no input validator' hunt p
counting p/generators/count.sh
printf 'n: 50\n' >>p/headroom.yaml
summing seeded 'if (s > 100000) s++'
exits 1 headroom hunt p seeded
printed 'only its generators were run'
printed 'The input: the shape count --n [0-9]+ --seed [0-9]+'

refused 'cannot save finds in crashing/finds' hunt p --out crashing/finds
refused 'seconds' hunt p --seconds 0

# A built-in problem is hunted in the same way.
put few_poles.c '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return puts("0") < 0; }'
exits 1 headroom hunt profit few_poles.c
printed '^few_poles.c already gets WA'
