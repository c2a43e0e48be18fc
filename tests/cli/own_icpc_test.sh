#!/bin/sh
# ICPC packages, legacy and current.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

answering() { put "$1" "#!/bin/sh\n$2"; }

printf 'name: Sum\r\nlimits:\r\n  time_multiplier: 3\r\n  time_resolution: 0.2\r\n  memory: 8\r\nour-tool: x\r\n' >settings
mkdir old
mv settings old/problem.yaml
sum_test old/data/sample/1
put old/data/secret/group/2.in '4\n1 1 1 1'
put old/data/secret/group/2.ans 4
put old/data/invalid_input/3.in nonsense
sum_test old/data/extra/4
summing old/submissions/accepted/sum
summing old/submissions/time_limit_exceeded/wrong_then_slow 's++; while (n == 4) {}'
summing_in_c old/submissions/run_time_error/hog.c \
  'volatile char *m = malloc(16 << 20); for (x = 0; x < 16 << 20; x += 4096) m[x] = 1;'
summing old/submissions/experiments/odd 's++'
exits 0 headroom verify old
printed '2 tests, within [0-9]+ ms and 8,192 KiB'
printed '^Note: The package states no time limit.*3 times the .* of accepted/sum, rounded up to a multiple of 0.2 s'
printed '^Note: .*outside data/sample and data/secret: extra/4.in'
printed '^Note: Ignored in problem.yaml: our-tool'
row time_limit_exceeded/wrong_then_slow TLE TLE
row run_time_error/hog.c RE MLE
row experiments/odd any WA
rm -r old/submissions/run_time_error

# The current version tolerates no wrong answer there.
echo 'problem_format_version: 2025-09' >>old/problem.yaml
echo 0.1 >old/.timelimit
exits 1 headroom verify old
printed 'within 100 ms'
row time_limit_exceeded/wrong_then_slow TLE WA
put old/submissions/submissions.yaml 'time_limit_exceeded:\n  permitted: [AC, WA, TLE]'
exits 0 headroom verify old
echo "timelimit='2'" >old/domjudge-problem.ini
refused 'domjudge-problem.ini: .*2 s, disagrees with the 0.1 s of .timelimit' verify old

# flagged FLAGS ANSWER OUTPUT STATUS
flagged() {
  rm -rf flags
  put flags/problem.yaml 'limits: {time_limit: 5}'
  put flags/data/testdata.yaml "output_validator_flags: $1"
  put flags/data/secret/group/1.in 1
  put flags/data/secret/group/1.ans "$2"
  answering flags/submissions/accepted/a "echo '$3'"
  exits "$4" headroom verify flags
}
flagged '' 'Yes 1' 'yES  1' 0
flagged '' 1 1.0 1
flagged case_sensitive Yes yes 1
flagged space_change_sensitive 'a b' 'a  b' 1
flagged 'float_absolute_tolerance 0.1' '100 a' '100.05 a' 0
flagged 'float_absolute_tolerance 0.1' 100 101 1
flagged 'float_relative_tolerance 0.1' 100 1.09e2 0
flagged 'float_tolerance 0.1' 1 nan 1
flagged float_tolerance 1 1 2
complained 'data/testdata.yaml: line 1: float_tolerance needs a number'

# A validator with its own scripts, a test with arguments and files, constants and included code.
put new/problem.yaml 'problem_format_version: 2023-07-draft\nlimits: {time_limit: 5}\nconstants: {bonus: 10}'
put new/data/secret/test_group.yaml 'output_validator_args: [--plus, "{{bonus}}"]'
sum_test new/data/secret/1
put new/data/secret/1.yaml 'args: [first word]'
put new/data/secret/1.files/extra.txt 16
put new/output_validator/inner/build '#!/bin/sh\ncp source run'
answering new/output_validator/inner/source "test \"\$(cat)\" = \$((\$(cat \"\$2\") + \$5)) && exit 42; exit 43"
answering new/submissions/accepted/by_file "test \"\$1\" = 'first word' && cat extra.txt"
put new/submissions/accepted/library.c '#include "grader.h"\nint answer(void) { return 6 + {{bonus}}; }'
put new/include/c/grader.h 'int answer(void);'
put new/include/c/main.c '#include <stdio.h>\n#include "grader.h"\nint main(void) { printf("%d", answer()); }'
summing new/submissions/rejected/plain
before=$(fingerprint new)
exits 0 headroom verify new
printed '^3 as expected'
exits 1 headroom judge new rejected/plain
reproduces
[ "$(fingerprint new)" = "$before" ] || fail "it wrote into the package"

put new/problem.yaml 'type: submit-answer'
refused 'problem.yaml: the problem is submit-answer' verify new
put new/problem.yaml 'limits:\n  memroy: 64'
refused "problem.yaml: line 2: .*did you mean 'memory'" verify new
left_no_scratch
