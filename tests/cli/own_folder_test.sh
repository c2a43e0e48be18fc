#!/bin/sh
# A plain folder through verify, list, gen, limit and init.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

p="it's a problem"
put "$p/headroom.yaml" 'time_limit: 200 ms\nmemory_limit: 8 MB\nn: 50'
sum_test "$p/tests/sample/1"
put "$p/tests/deep/er/2.in" '4\n5 5 5 5'
counting "$p/generators/rising"
summing "$p/solutions/accepted/sum"
summing_in_c "$p/solutions/accepted/in \"C\".c"
summing "$p/solutions/wrong_answer/four" 's += n == 4'
summing "$p/solutions/time_limit_exceeded/spins" 'while (n == 50) {}'
summing "$p/solutions/run_time_error/exits" 'if (n == 4) exit 3'
summing_in_c "$p/solutions/memory_limit_exceeded/hog.c" \
  'volatile char *m = malloc(16 << 20); for (x = 0; x < 16 << 20; x += 4096) m[x] = 1;'
put "$p/solutions/accepted/other.hs" 'main = return ()'
put "$p/solutions/README.md" 'No solution.'
before=$(fingerprint "$p")

exits 3 headroom verify "$p"
row 'accepted/in "C".c' AC AC
printed '^accepted/sum .* ms \([0-9.]+ ms to [0-9.]+ ms\) +[0-9,]+ KiB +[0-9.,]+× under$'
row wrong_answer/four WA 'WA +deep/er/2.in'
row time_limit_exceeded/spins TLE 'TLE +rising'
row run_time_error/exits RE RE
row memory_limit_exceeded/hog.c MLE MLE
row accepted/other.hs AC skipped
printed '^6 as expected, 0 not, 1 skipped$'

exits 0 headroom list "$p"
printed 'accepted/in "C".c +C, expected AC \(reference\)'
printed 'tests +deep/er/2.in$'
exits 0 headroom gen "$p" rising --n 2 --seed 7
[ "$(xargs <"$OUT")" = '2 7 8' ] || fail 'not what the generator prints'
exits 0 headroom gen "$p" --all --out all
holds all/*-max-rising.out '^1275$'
exits 3 headroom limit "$p"
printed '^Fastest rejected: time_limit_exceeded/spins'
exits 1 headroom limit "$p" --accept wrong_answer/four --reject accepted/sum
printed 'wrong_answer/four should pass, but gets WA'
refused "unknown solution or file 'nothing'" limit "$p" --reject nothing
lacks "$ERR" 'timing|building'
refused 'has no solver to export' export "$p"
[ "$(fingerprint "$p")" = "$before" ] || fail "it wrote into the problem's folder"

# A verdict that is not the one expected, either way.
small_problem q
summing q/solutions/accepted/wrong 's++'
summing q/solutions/wrong_answer/right
put q/solutions/accepted/zbroken.c 'not C'
printf 'reference: accepted/sum\n' >q/headroom.yaml
exits 1 headroom verify q
printed "^FAIL: accepted/wrong is WA, expected AC: on 1.in it printed '7', expected 6"
printed '^FAIL: wrong_answer/right is AC, expected WA'
printed '^FAIL: accepted/zbroken.c is CE'
exits 1 headroom verify q --json
tr -d ' \n' <"$OUT" >json
holds json '"name":"accepted/sum","expected":"AC","verdict":"AC","cpu_ms":[0-9.]+,"peak_kib":[0-9]+'
holds json '"name":"accepted/wrong","expected":"AC","verdict":"WA","cpu_ms":null'

# No folders and no settings. A solution that is not filed may be slow, but not wrong.
mkdir bare
summing_in_c bare/solution.c
summing_in_c bare/brute.c 'while (n > 3) s++;'
counting bare/gen.sh
sum_test bare/1
exits 0 headroom verify bare --time-limit 0.05
row brute.c '' TLE
printed '^Note: .*answers come from solution.c, which is not marked'
summing_in_c bare/brute.c 's++;'
exits 1 headroom verify bare

# No wrong solution gives the answers, where another can; nor does one vouch for itself.
small_problem trust
counting trust/generators/rising
summing trust/solutions/accepted/a_wrong 's++'
put trust/data/sample/note.txt 'This makes it no ICPC package.'
exits 1 headroom verify trust
row accepted/a_wrong AC WA
row accepted/sum AC AC
rm bare/1.in bare/1.ans
mv bare/brute.c bare/wrong.c
mv bare/solution.c bare/brute.c
mv bare/wrong.c bare/solution.c
exits 1 headroom judge bare bare/solution.c
printed 'answers come from brute.c'

# Files in place of streams, a tolerance, and programs that are command lines.
small_problem lines
rm -r lines/solutions
put lines/tests/1.ans 6.0000001
summing_in_c lines/src/solver.c
put lines/by_file.sh 'echo 6 >sum.out; test -s sum.in'
put lines/other.sh 'test -s sum.in && echo 6'
counting lines/make.sh
put lines/headroom.yaml 'files: {input: sum.in, output: sum.out}\ntolerance: 1e-6\nn: 3\nreference: library
generators:\n  fixed: sh make.sh {n} {seed}
solutions:\n  library: {build: make -C src solver, run: src/solver, expect: AC}\n  set: {run: A=1 sh other.sh}\n  by_file.sh: {expect: AC}'
before=$(fingerprint lines)
exits 0 headroom verify lines
row library AC AC
row by_file.sh AC AC
[ "$(fingerprint lines)" = "$before" ] || fail "the build line wrote into the problem's folder"
put lines/tests/1.ans 6.001
exits 1 headroom verify lines

# However its files were saved.
small_problem saved
printf '\357\273\277time_limit: 1\r\nmemory_limit: 64M\r\n' >saved/headroom.yaml
printf '\357\273\2773\r\n1 2 3\r\n' >saved/tests/1.in
printf '6\r\n' | iconv -t UTF-16 >saved/tests/1.ans
put saved/solutions/accepted/strict.sh "read -r n; test \"\$n\" = 3 && echo 6"
exits 0 headroom verify saved
printed 'within 1.00 s and 65,536 KiB'

exits 0 headroom init 'new one'
exits 0 sh -c "$(tail -n 1 "$OUT")"
printed '^3 as expected, 0 not, 0 skipped$'
refused 'is not empty' init 'new one'
left_no_scratch
