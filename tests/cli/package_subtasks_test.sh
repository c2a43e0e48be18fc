#!/bin/sh
# Groups of tests that are judged apart, and checkers that give points.
# shellcheck source=own_problem.sh disable=SC2016 # the checkers expand these
. "$(dirname "$0")/own_problem.sh"

# cells NAME CELL...: its row in the table of groups. T stands for a time.
cells() {
  pattern=$(printf '%s +' "$@" | sed 's/ T/ [>0-9.,]+ m?s/g; s/[()]/\\&/g; s/ +$//')
  printed "^$pattern\$"
}

put old/problem.yaml 'type: scoring'
put old/.timelimit 0.1
put old/data/testdata.yaml 'grader_flags: ignore_sample\non_reject: continue\nrange: 0 100'
put old/data/secret/testdata.yaml 'grader_flags: accept_if_any_accepted'
put old/data/secret/a/testdata.yaml 'grader_flags: min\naccept_score: 30\non_reject: break'
put old/data/secret/b/testdata.yaml 'grader_flags: ""\naccept_score: 35'
counted_test old/data/sample/1 1
counted_test old/data/secret/a/2 2
counted_test old/data/secret/b/3 3
counted_test old/data/secret/b/4 4
summing old/submissions/accepted/but_sample 's += n == 1'
summing old/submissions/partially_accepted/slow_first 'while (n == 2) {}'
summing old/submissions/partially_accepted/full
summing old/submissions/partially_accepted/none 's += n > 1'
exits 1 headroom verify old
cells accepted/but_sample WA 'AC T (30)' 'AC T (70)' 100
cells partially_accepted/slow_first 'AC T' 'TLE T (0)' 'AC T (70)' 70
printed '^FAIL: partially_accepted/full .*scores 100, which is the full score'
printed '^FAIL: partially_accepted/none .*grading rejects it'
printed '^2 as expected, 2 not'
rm -r old/submissions/partially_accepted
echo 'grading: custom' >>old/data/secret/testdata.yaml
exits 3 headroom verify old
printed "^Unconfirmed: .*own grader"

put new/problem.yaml 'problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}\nconstants: {most: 20}'
put new/data/secret/a/test_group.yaml 'max_score: {{most}}'
put new/data/secret/b/test_group.yaml 'max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a'
counted_test new/data/secret/a/2 2
counted_test new/data/secret/b/3 3
counted_test new/data/secret/b/4 4
put new/output_validator/run '#!/bin/sh\nread -r s\ncase $s in
-1) echo 0.5 >"$3score_multiplier.txt" ;;\n-2) echo 10 >"$3score.txt" ;;\n-3) echo 41 >"$3score.txt" ;;
*) grep -qx "$s" "$2" || exit 43 ;;\nesac\nexit 42'
summing new/submissions/accepted/half 'if (n == 3) s = -1'
summing new/submissions/scored/ten 'if (n == 4) s = -2'
summing new/submissions/scored/needs_a 's += n == 2'
put new/submissions/submissions.yaml 'scored/ten: {score: [60, 75], secret/b: {score: 50}}\nscored/needs_a: {score: 80}'
exits 1 headroom verify new
cells accepted/half 'AC T (20)' 'AC T (60)' 80
printed '^Note: accepted/half passes secret/b/3.in with only 20 of 40 points'
printed '^FAIL: scored/needs_a .*it scores 0, and not 80'
printed '^2 as expected, 1 not'
exits 1 headroom verify new --json
printed '"score": 70'
printed '"name": "secret/b"'
summing new/submissions/scored/ten 'if (n == 4) s = -3'
refused 'score.txt must hold a number from 0 to 40' verify new

test_set() {
  printf '<testset name="%s"><time-limit>5000</time-limit><memory-limit>268435456</memory-limit>' "$1"
  printf '<input-path-pattern>%s/%%d</input-path-pattern><answer-path-pattern>%s/%%d.a</answer-path-pattern>%s</testset>' "$1" "$1" "$2"
}
solution() { printf '<solution tag="%s"><source path="%s"/>%s</solution>' "$1" "$2" "${3:-}"; }
easy='<extra-tags><extra-tag group="easy" tag="accepted"/></extra-tags>'
put poly/problem.xml "<problem><judging>
$(test_set tests '<tests><test group="easy" points="40"/><test group="hard" points="60"/></tests>
<groups><group name="easy" points-policy="complete-group"/><group name="hard" points-policy="each-test">
<dependencies><dependency group="easy"/></dependencies></group></groups>')
$(test_set extra '<tests><test/></tests>')</judging>
<assets><checker><source path=\"check.sh\"/></checker><solutions>$(solution main full)
$(solution wrong-answer part "$easy")$(solution wrong-answer pc)$(solution rejected zero "$easy")
$(solution wrong-answer late)</solutions></assets></problem>"
counted_test poly/tests/1 1 '' .a
counted_test poly/tests/2 2 '' .a
counted_test poly/extra/1 3 '' .a
put poly/check.sh 'read -r s <"$2"\ncase $s in\n-1) echo "points 15" >&2; exit 7 ;;
-2) echo "partially correct (50) half" >&2; exit 50 ;;\n-3) echo "partially correct (0) none" >&2; exit 0 ;;\nesac
grep -qx "$s" "$3" || exit 1\necho "points $((20 + 20 * s))" >&2; exit 7'
summing poly/full
summing poly/part 'if (n == 2) s = -1'
summing poly/pc 'if (n == 2) s = -2'
summing poly/zero 'if (n == 1) s = -3'
summing poly/late 's -= n == 3'
exits 1 headroom verify poly
cells full 'AC T (40)' 'AC T (60)' 'AC T' 100
cells part 'AC T (40)' 'WA (15)' 'AC T' 55
cells pc 'AC T (40)' 'WA (30)' 'AC T' 70
cells zero 'WA (0)' 'AC T (0)' 'AC T' 0
row late WA 'WA +extra/1'
printed '^FAIL: zero .*where only AC is permitted'
printed '^4 as expected, 1 not'

# Each test set has its own limits, unless an option replaces them.
limited_set() { test_set "$1" '<tests><test/></tests>' | sed "s/>5000</>$2</; s/268435456/$3/"; }
put sets/problem.xml "<problem><judging>$(limited_set tests 20000 16777216)$(limited_set roomy 20000 134217728)
$(limited_set tight 20 16777216)</judging><assets><solutions>$(solution main large.c)
$(solution time-limit-exceeded slow)</solutions></assets></problem>"
counted_test sets/tests/1 1 '' .a
counted_test sets/roomy/1 2 '' .a
counted_test sets/tight/1 3 '' .a
summing_in_c sets/large.c 'for (volatile char *m = malloc(32 << 20); n == 2 && x < 32 << 20; x += 4096) m[x] = 1;'
summing sets/slow 'if (n == 3) for (i = 0; i < 2e7; i++) {}'
exits 0 headroom verify sets
row slow TLE 'TLE +tight/1'
exits 0 headroom judge sets large.c
exits 0 headroom bench --problem sets --quick --out study
exits 0 headroom report study --out again
holds again/REPORT.md 'All 2 solutions are as expected'
holds again/REPORT.md 'large.c \| AC \| AC '
exits 1 headroom judge sets large.c --memory-limit 16M
printed '^MLE on test roomy/1'

# Where a test has no points, those of its own answer are full.
small_problem plain
summing plain/solutions/wrong_answer/less 's--'
put plain/checker.sh 'echo "points $(cat "$2")" >&2; exit 7'
exits 0 headroom verify plain
left_no_scratch
