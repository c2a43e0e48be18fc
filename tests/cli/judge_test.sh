#!/bin/sh
# judge as people meet it: files however they were saved, their own tests, and what it says.
. "$(dirname "$0")/harness.sh"
solutions=$ROOT/tests/solutions

judge() { within 2 200000 headroom judge "$@"; }
printf '4\n1\n5\n3\n6\n' >example.in
on_example() { judge profit "$@" --input example.in; }
program() { printf '#include <stdio.h>\n#include <stdlib.h>\n%s\n' "$2" >"$1"; }

# A wrong answer is shrunk to the least there is, and the command that is printed reproduces it.
mkdir "my work"
cp "$solutions/tva/non_strict.c" "my work/it's.c"
printf '6 5\n40 700 900 700 712 3\n' >ties.in
exits 1 judge tva "my work/it's.c" --input ties.in --out "my failures" --shrink 60
printed 'the smallest that was found, N = 2'
[ "$(cat "my failures/it's.failure.in")" = "$(printf '2 1\n1 1')" ] || fail "not the least input"
exits 1 sh -c "$(sed -n 's/^  \(headroom judge .*\)/\1/p' "$OUT")"
printed '^Expected: 1$'
printed '^Actual: +2$'

# A source with a byte-order mark and CRLF; an executable and a script with no execute bit.
{
  printf '\357\273\277'
  sed 's/$/\r/' "$solutions/profit/rising_only.c"
} >windows.c
exits 0 on_example windows.c
printed 'reads standard input and writes standard output'
cc -O2 "$solutions/profit/rising_only.c" -o built 2>/dev/null
chmod -x built
exits 0 on_example built --json
printed '"verdict": "AC"'
printed '"cpu_ms": [0-9]'
printed '"peak_kib": [0-9]'
printf '#!/bin/sh\r\ntest -s profit.in &&\r\n  echo " 2  " >profit.out\r\n' >script
exits 0 on_example script
printed "reads the contest's file and writes profit.out"

# The compiler and its flags; a toolchain's fault is not the solution's.
program flagged.c 'int main(void) { printf("%d\n", ANSWER); }'
exits 0 on_example flagged.c --compiler cc --flags '-O1 -DANSWER=2'
exits 1 on_example flagged.c
printed '^CE: '
printed 'flagged.c:3:.*ANSWER'
exits 1 on_example flagged.c --json
printed '"verdict": "CE"'
exits 2 on_example flagged.c --compiler no-such-compiler
complained 'no-such-compiler.*cannot build even an empty program'
exits 2 on_example flagged.c --flags --no-such-flag

# Hints. Without optimisation, a void main leaves printf's result as its status.
program void.c 'void main() { printf("%d\n", 2); }'
exits 1 on_example void.c --flags '-w -O0' --shrink 0.1
printed '^RE on .*exited with status'
printed "^Hint: .*void main"
program misnamed.c 'int main(void) { return fgetc(fopen("Profit.in", "r")); }'
exits 1 on_example misnamed.c
printed '^RE on .*signal 11'
printed '^Hint: .*Profit.in.*profit.in'
program deep.c 'int main(void) { volatile char big[400 << 20]; big[0] = 2; printf("%d", big[0]); }'
exits 1 on_example deep.c --flags '-O0 -fno-stack-clash-protection' --shrink 0.1
printed '^Hint: This is a stack overflow'
exits 0 on_example deep.c --flags '-O0 -fno-stack-clash-protection' --memory-limit 4000000
program null.c 'int main(void) { return *(volatile int *)8; }'
exits 1 on_example null.c
printed '^Hint: .*out of bounds'
printf '#!/bin/sh\necho 2 >output.txt\n' >elsewhere.sh
exits 1 on_example elsewhere.sh
printed '^Hint: It wrote output.txt'
printf '#!/bin/sh\necho "The answer is 2"\n' >chatty.sh
exits 1 on_example chatty.sh --shrink 0.000001
printed '^Hint: It prints more than the answer'

# The user's tests arrive in the clean layout, stay untouched, and never pass the statement's bounds.
mkdir tests
printf '\357\273\2772\r\n+4 009' >tests/marked.in
echo 0 >tests/marked.ans
headroom gen profit rising --n 2001 >tests/long.in
echo 0 >tests/long.ok
exits 0 on_example windows.c --tests tests
printed '^yours marked.in +AC'
printed '^Note: long.in was left out'
echo 7 >tests/marked.ans
exits 1 on_example windows.c --tests tests
printed '^Note: marked.in expects 7, but the reference solution answers 0'
printed '^Expected: 7$'
exits 2 judge profit windows.c --input tests/long.in
complained "breaks the statement's constraints"
exits 2 judge profit windows.c --tests "my work"
complained 'holds no tests'

# A judge 10,000 times slower turns a run of 0.2 ms or more into 2 s or more.
exits 1 on_example windows.c --time-limit 0.2 --speed 10000
printed '^TLE on '

# A peak within the instrument's error of the limit is too close to call.
if [ "$SANITIZED" = 0 ]; then
  exits 0 on_example windows.c --json
  peak=$(sed -n 's/^  "peak_kib": \([0-9]*\),/\1/p' "$OUT")
  exits 3 on_example windows.c --memory-limit $((peak + 128))
  printed '^BORDERLINE: '
  printed ' BORDERLINE .*<- yours'
fi

# On the example it takes SECONDS; with a MARK, only every second time.
program paced.c '#include <time.h>
int main(void) {
  int count;
  scanf("%d", &count);
  const int slow = count == 4 && remove(MARK) != 0;
  if (slow) fopen(MARK, "w");
  while (slow && clock() < CLOCKS_PER_SEC * SECONDS) {}
  puts(count == 4 ? "2" : "0");
}'
printf '1\n7\n' >single.in
paced() {
  judge profit paced.c --input single.in --input example.in --time-limit "$1" \
    --flags "-w -DSECONDS=$2 -DMARK='\"$3\"'"
}

# The slowest test is repeated, however long it takes.
exits 0 paced 2 0.42 ''
printed 'example.in +AC .* [3-9]$'

# The ladder stands on the test that decides, and so gives no other verdict.
exits 3 paced 0.05 0.1 ../mark
printed 'measured on yours example.in'
printed ' BORDERLINE .*<- yours'

exits 2 judge profit missing.c
complained "unknown solution or file 'missing.c'"
exits 2 judge profit tests
complained 'tests is not a file'
exits 2 judge profit example.in
complained 'cannot tell how to run example.in'
printf '#!/no/such/interpreter\n' >orphan
exits 2 on_example orphan
complained 'its interpreter, /no/such/interpreter, could not be started'

# The whole test set, as gen writes it, keeps the statement and has the right answers.
exits 0 headroom gen profit --all --out "test set"
exits 0 headroom validate profit "test set"/*.in
for input in "test set"/*.in; do
  [ "$(profit --impl heap "$input")" = "$(cat "${input%.in}.out")" ] || fail "wrong answer for $input"
done
ls "test set" >names
holds names 'edge-largest-answer.in$'
holds names 'max-random.in$'
lacks names 'random-wide'
holds "test set"/*-largest-answer.out '^2147483647$'
exits 2 headroom gen profit --all
complained 'needs --out'
exits 2 headroom gen profit random --all --out other
left_no_scratch
