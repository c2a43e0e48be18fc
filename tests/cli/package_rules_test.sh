#!/bin/sh
# What an ICPC package expects of its submissions: submissions.yaml, DOMjudge's tags, and margins.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

failed() { printed "^FAIL: $1 .*${2:-}"; }

put p/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 5}'
counted_test p/data/sample/1 1
counted_test p/data/secret/2-easy 2
counted_test p/data/secret/3-hard 3
# shellcheck disable=SC2016 # the checker expands these
put p/output_validator/run '#!/bin/sh\nread -r s\ngrep -qx "$s" "$2" && exit 42\necho "got $s" >"$3judgemessage.txt"; exit 43'
s=p/submissions
for name in accepted/glob_adds wrong_answer/ac_forbidden wrong_answer/by_group wrong_answer/wrong_group \
  wrong_answer/says wrong_answer/silent time_limit_exceeded/not_widened run_time_error/replaced; do
  summing $s/$name 's += n == 3'
done
summing $s/accepted/sum
put $s/submissions.yaml '"*/glob*": {permitted: [AC, WA]}
wrong_answer/ac_forbidden: {permitted: [WA]}
wrong_answer/by_group:
  "{sample,secret/*-easy}": {permitted: [AC]}
  secret/*-hard: {permitted: [WA]}
wrong_answer/wrong_group: {secret/*-easy: {required: [WA]}}
wrong_answer/says: {message: got 4}
wrong_answer/silent: {message: got 5}
time_limit_exceeded: {required: [WA]}
run_time_error: {permitted: [AC, WA], required: }
nothing/*: {permitted: [AC]}'
exits 1 headroom verify p
failed accepted/glob_adds
failed wrong_answer/ac_forbidden 'passes .*, where only WA is permitted'
failed wrong_answer/wrong_group 'no test in secret/\*-easy is WA'
failed wrong_answer/silent "says 'got 5' of no test"
failed time_limit_exceeded/not_widened
printed '^Note: .*match no submission: nothing/\*'
printed '^4 as expected, 5 not'

# A rule that is not applied is named, and its solution is not called as expected.
rm -r $s/wrong_answer $s/time_limit_exceeded $s/run_time_error $s/accepted/glob_adds
put $s/submissions.yaml 'accepted: {secret/typo: {permitted: [AC]}, score: 5}'
exits 3 headroom verify p
printed "^Unconfirmed: accepted/sum, .*'score' on line 1.*'secret/typo'.*matches no test"
printed '^0 as expected, 0 not, 0 skipped, 1 unconfirmed'
exits 3 headroom verify p --json
printed '"as_expected": false'
put $s/submissions.yaml 'accepted: {permited: [AC]}'
refused "did you mean 'permitted'" verify p

# DOMjudge goes by the first test that fails, and not by a tag in the format's own four folders.
rm $s/submissions.yaml
tagged() {
  summing "$s/$1" "$3"
  echo "# @EXPECTED_RESULTS@: $2" >>"$s/$1"
}
tagged accepted/tagged WRONG-ANSWER ''
tagged mixed/either 'CORRECT, WRONG-ANSWER' ''
tagged mixed/passes 'wrong_answer, TIMELIMIT' ''
tagged mixed/first WRONG-ANSWER 's++; if (n == 3) exit 1'
tagged mixed/second RUN-ERROR 's++; if (n == 3) exit 1'
put $s/compiler_error/broken.c 'not C'
summing $s/compiler_error/builds
exits 1 headroom verify p
failed mixed/passes
failed mixed/second 'the first test that it fails, sample/1.in, is WA'
failed compiler_error/builds
row compiler_error/broken.c CE CE
printed '^5 as expected, 3 not'

# Margins. The program stops by its own clock, so its CPU time is the same on any machine.
put m/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 0.01, time_multipliers: {time_limit_to_tle: 50}}'
sum_test m/data/secret/1
mkdir m/submissions m/submissions/time_limit_exceeded
summing_in_c m/submissions/time_limit_exceeded/spin.c 'long clock(void); while (clock() < 50000) {}'
exits 1 headroom verify m
failed time_limit_exceeded/spin.c 'asks for 50 times the limit'
exits 0 headroom bench --problem m --quick --out study
holds study/REPORT.md 'Not as expected: time.*spin.c'
put m/submissions/submissions.yaml 'time_limit_exceeded: {use_for_time_limit: false}'
exits 0 headroom verify m

mv m/submissions/time_limit_exceeded m/submissions/accepted
put m/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 5, time_multipliers: {ac_to_time_limit: 1000}}'
exits 1 headroom verify m
failed accepted/spin.c 'a limit of 1000 times that'
put m/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_resolution: 5}'
summing m/submissions/other/sum
put m/submissions/submissions.yaml 'accepted/spin.c: {use_for_time_limit: false}\nother: {use_for_time_limit: lower}'
exits 0 headroom verify m
printed 'is derived .* of other/sum'

# Any verdict is permitted, so the verdict is not what is wrong.
put any/problem.yaml 'problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}'
sum_test any/data/secret/1
summing any/submissions/accepted/sum
summing any/submissions/other/sum
put any/submissions/submissions.yaml 'other/sum: {score: 40}'
exits 1 headroom verify any
printed '^FAIL: other/sum is AC, but not in the way that its package asks'
exits 1 headroom limit any
printed '^No safe limit: other/sum breaks a rule of its package'

# The study waits for a slow solution until it can say, as limit does, that a higher limit is safe.
put tight/problem.yaml 'limits: {time_limit: 0.04, time_multiplier: 40, time_safety_margin: 1.5}'
sum_test tight/data/secret/1
summing_in_c tight/submissions/accepted/spin.c 'long clock(void); while (clock() < 6000) {}'
summing tight/submissions/time_limit_exceeded/endless 'while (1) {}'
exits 0 headroom bench --problem tight --quick --out study
holds study/REPORT.md 'A safe time limit is from .* to at least '
left_no_scratch
