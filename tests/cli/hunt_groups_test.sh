#!/bin/sh
# hunt in the groups of a scored package. A search ends at its find, and a check of one that finds
# nothing holds however few inputs it tried.
# shellcheck source=own_problem.sh disable=SC2016 # awk and the validators expand these
. "$(dirname "$0")/own_problem.sh"

# validator PATH VALID_STATUS: lists of up to $most numbers from 0 to 9. Its caller sets $most.
validator() {
  put "$1" "#!/bin/sh\n$3\nawk -v most=\"\$most\" '
NR == 1 { n = \$1; bad = !/^[0-9]+\$/ || n < 1 || n > most + 0 }
NR == 2 { bad += NF != n; for (i = 1; i <= NF; i++) bad += \$i !~ /^[0-9]\$/ }
END { exit bad || NR != 2 }' && exit $2\nexit 43"
}
ones() {
  put "$1${3-.in}" "$2\n$(yes 1 | head -n "$2" | paste -sd ' ')"
  put "$1${4-.ans}" "$2"
}
group() {
  put "p/data/secret/$1/testdata.yaml" "grader_flags: min\naccept_score: $2\ninput_validator_flags: $3"
  ones "p/data/secret/$1/$4" "$4"
}
# reply FILE: its JSON on one line.
reply() { tr -d '\n' <"$1" | tr -s ' ' | sed 's/{ "name"/\n&/g' >"$SCRATCH/reply"; }
replied() { holds "$SCRATCH/reply" "$1"; }

put p/problem.yaml 'type: scoring'
put p/.timelimit 5
put p/data/testdata.yaml 'grader_flags: ignore_sample\non_reject: continue\nrange: 0 100'
put p/data/secret/testdata.yaml 'grader_flags: accept_if_any_accepted'
ones p/data/sample/1 1
group small 20 5 3
group medium 30 20 8
group large 50 100 60
validator p/input_validators/check/run 42 'most=${1:-1000}'
summing p/submissions/accepted/sum
summing p/submissions/accepted/again 's += 0'
summing p/submissions/partially_accepted/ten 's += n > 10'

# It is right for all of small, and passes medium by luck.
exits 1 headroom hunt p partially_accepted/ten --seconds 3 --out finds
printed '^partially_accepted/ten +secret/small +(AC|undecided) '
printed '^partially_accepted/ten +secret/medium +WA .* finds/ten-1.in$'
lacks "$OUT" 'secret/large +[A-Za-z]+ |sample'
printed "It passes the group secret/medium only because that group's tests are weak"
printed '^Weak tests in the group secret/medium let these pass: partially_accepted/ten.$'
exits 42 sh p/input_validators/check/run 20 <finds/ten-1.in
holds finds/index.html 'passes the group secret/medium only because'
reply finds/hunt.json
replied '"broken".*"group": "secret/medium", "valid_in": "secret/medium", "weak_tests": true, "seconds": 1.5'
replied '"group": "secret/small".*"weak_tests": false'

# Without a name, any solution that passes a group is hunted. A test that it fails is tried first.
cp -r p all
rm -r all/data/secret/small all/submissions/partially_accepted
ones all/data/secret/large/12 12
summing all/submissions/wrong_answer/twelve 's += n == 12'
summing all/submissions/wrong_answer/never 's++'
exits 1 headroom hunt all --seconds 0.5 --out all-finds
printed '^accepted/sum +all +(AC|undecided) '
printed '^wrong_answer/twelve +secret/medium +WA '
printed 'The input: the test secret/large/12.in, which is valid in this group too'
printed '^Note: These pass no group, so there is nothing to hunt: wrong_answer/never.$'
printed ' 0 not hunted$'
exits 1 headroom hunt all wrong_answer/never
printed 'already gets WA'

# An accepted solution gets no input that only the sample's arguments allow.
ones all/data/sample/2 200
summing all/submissions/accepted/ninety 's += n > 90 && n != 200'
exits 1 headroom hunt all accepted/ninety --out accepted
printed 'The validator accepts it for the group secret/large'
lacks "$OUT" 'weak'
exits 42 sh all/input_validators/check/run 100 <accepted/ninety-1.in

# Without points, a wrong solution is just wrong.
put all/problem.yaml 'type: pass-fail'
exits 1 headroom hunt all wrong_answer/twelve
printed 'already gets WA on the test secret/large/12.in'

# With the same arguments for two groups, an input says nothing of either.
group small 20 20 3
exits 3 headroom hunt p partially_accepted/ten --json
reply "$OUT"
replied '"undecided".*"tried": 0.*cannot tell this group from secret/small: it gets the same arguments'
lacks "$OUT" '"weak_tests": true'

# Polygon names the group to the validator. A group that needs a failed one is not passed.
put poly/problem.xml '<problem><judging><testset name="tests"><time-limit>5000</time-limit>
<memory-limit>268435456</memory-limit><input-path-pattern>tests/%d</input-path-pattern>
<answer-path-pattern>tests/%d.a</answer-path-pattern><tests><test group="easy" points="40"/>
<test group="hard" points="30"/><test group="late" points="30"/></tests><groups><group name="late">
<dependencies><dependency group="hard"/></dependencies></group></groups></testset></judging><assets>
<validators><validator><source path="check"/></validator></validators><solutions>
<solution tag="main"><source path="sum"/></solution><solution tag="wrong-answer"><source path="ten"/>
<extra-tags><extra-tag group="easy" tag="accepted"/></extra-tags></solution></solutions></assets></problem>'
ones poly/tests/1 8 '' .a
ones poly/tests/2 60 '' .a
ones poly/tests/3 4 '' .a
summing poly/sum
summing poly/ten 's += n > 10'
validator poly/check 0 'most=100; [ "$4" != easy ] || most=20'
exits 1 headroom hunt poly ten --out poly-finds
printed '^ten +group easy +WA '
printed 'If the answer of sum is right, it passes group easy only because'
lacks "$OUT" 'late'
exits 0 sh poly/check --testset tests --group easy <poly-finds/ten-1.in
validator poly/check 0 'most=100'
exits 3 headroom hunt poly ten
printed 'cannot tell this group from group hard and group late: it accepts every test for each'
left_no_scratch
