#!/bin/sh
# Each kind of row that the gate reports, on problems that it has never heard of.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"

copy_bare_checkout
toy_problem sum plain gone gains squares crashes calls mended both midsize
toy_kernel sum both "$(slower_by 1)"
toy_kernel sum gains "$(slower_by 1)"
toy_kernel sum mended 'sum++;'
commit 'Begin'

# Nothing of this is committed, and the new files are not even tracked.
toy_problem sum plain fresh gains squares crashes calls mended both midsize
toy_problem later plain
toy_kernel sum fresh 'sum++;'
# It never ends at full length, on any machine, and is cheap to count on the shorter inputs.
toy_kernel sum squares "$(slower_by 'header.length / 32') while (header.length == $TOY_LENGTH) {}"
toy_kernel sum crashes '__builtin_trap();'
toy_kernel sum midsize 'if (header.length == 2000) __builtin_trap();'
toy_kernel sum both 'static volatile char ballast[1 << 20];
  for (size_t i = 0; i < sizeof ballast; i += 4096) ballast[i] = 1;'
toy_kernel sum calls 'static char page[1 << 18];
  const int zeros = open("/dev/zero", O_RDONLY);
  for (int i = 0; i < 200; i++) sum += read(zeros, page, sizeof page) < 0;
  close(zeros);'
mkdir -p build/bench/programs/runner # as a build folder has
cd build
gate 1 --out "$SCRATCH/out put"
cd ..
printed '^sum/fresh +new'
printed '^later/plain +new'
printed '^sum/gone +removed'
printed '^sum/gains +faster +-[0-9]'
printed '^gain sum/gains: instructions: -[0-9.]+% on random, from'
printed '^gain sum/both: instructions: -[0-9.]+% on random, from'
printed '^ +gain +-[0-9.]+% on random'
printed '^FAIL sum/midsize: answer: on random --n 2000 .* killed by signal'
printed '^A gain of more than 5%: move the base'
printed '^FAIL sum/squares: growth: turned quadratic: it grows as N\^(1\.9|2\.0). on random, was N\^(0\.9|1\.0)'
printed '^FAIL sum/crashes: answer: .* killed by signal'
printed '^FAIL sum/calls: time: \+[0-9.]+% on random, and \+[0-9.]+% in a second round'
lacks "$OUT" '^FAIL sum/calls: instructions'
printed '^Right now, and compared with a base whose answer was wrong: sum/mended\.$'
lacks "$OUT" '^FAIL sum/mended'
holds "$SCRATCH/out put/summary.md" '^## Regression gate: FAIL'

toy_problem sum plain
gate 2 --problem later --no-time
complained 'nothing to compare: the base and the working tree share no program of later'

gate 2 --filter nothing --no-time
complained "--filter 'nothing' occurs in no row"

gate 1 --no-time --json --memory-limit 100
printed '"row": "later/default"'
printed '"text": "MLE on random: it took [0-9,]+ KiB at its highest peak, against a limit of 100 KiB"'
cmp "$OUT" build/regress-results/regress.json || fail "--json differs from regress.json"

# A busy machine may hide so small a slowdown in time; but the word must match the count.
if [ "$SANITIZED" = 1 ]; then # one trial of each kind runs all the code
  headroom regress --self-test --trials 1 --problem sum >"$OUT" 2>"$ERR" || [ $? = 1 ] || fail 'the self-test did not run'
  printed '^3% more instructions +ok +1 +1 '
  exit
fi
status=0
headroom regress --self-test --trials 4 --problem sum >"$OUT" 2>"$ERR" || status=$?
printed '^unchanged code +ok +4 +0 '
printed '^3% more instructions +ok +2 +2 +100% +\+3\.0%'
printed '^slow glue: 3% more in a default +ok +2 +2 +100% +\+3\.0%'
printed '^wrong at one small length +ok +2 +2 '
printed '^3% more in a child process +ok +2 +2 '
printed '^3% more after exec +ok +2 +2 '
printed '^unchanged code, on a tiny input +ok +2 +0 '
printed '^1 MiB more memory +ok +2 +2 '
case $status in
0) printed '^20% more time, no more instructions +ok +2 +2 ' ;;
1) printed '^20% more time, no more instructions +FAIL +2 +[01] ' && printed '^missed: sum/(plain|read)' ;;
*) fail 'the self-test did not run' ;;
esac
