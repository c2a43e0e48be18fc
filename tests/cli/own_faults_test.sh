#!/bin/sh
# A fault of the problem exits 2 with its place and its cause, and is no solution's verdict.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

small_problem p
while IFS='|' read -r settings pattern; do
  put p/headroom.yaml "# A comment.\n$settings"
  refused "p/headroom.yaml: line $pattern" verify p
done <<'ROWS'
time_limt: 1|2: unknown key 'time_limt'; did you mean 'time_limit'
n: 5\nmemory_limit: 64|3: memory_limit is '64', which needs a unit
memory_limit: 64 apples|2: .*expected a size
time_limit: 1,5|2: time_limit is '1,5'
memory_limit:|2: memory_limit has no value
time_limit: 0|2: time_limit is '0'
n: 2.5|2: .*whole number
files: {input: ../x}|2: .*without a folder
files:\n\tinput: a|3: this is not YAML
checker: {source: none.c}|2: .*none.c, is missing
checker: {sorce: x}|2: .*did you mean 'source'
reference: accepted/sun|2: .*did you mean 'accepted/sum'
solutions: {a: {run: cat, expect: OK}}|2: expect is 'OK'
generators: {a: "sh 'x"}|2: .*never closed
languages: {zig: {run: zig}}|2: .*needs 'extensions'
- a list|2: expected one set of lines
ROWS
put p/headroom.yaml "n: $(printf '[%.0s' $(seq 100000))"
refused 'nested more than 32 deep' verify p
mv p/headroom.yaml p/headroom.yml
refused 'name it headroom.yaml' verify p

mkdir empty
refused 'empty is an empty folder' verify empty
refused 'cannot find the problem ./nowhere' verify ./nowhere
small_problem p
rm -r p/tests
refused 'holds no tests' verify p
small_problem p
rm -r p/solutions
refused 'holds no solutions' verify p
rm p/tests/1.ans
summing p/solutions/wrong_answer/sum
refused 'the test 1.in has no answer, and there is no reference' verify p
summing p/solutions/accepted/sum 'print "no luck" >"/dev/stderr"; exit 4'
refused 'reference solution accepted/sum fails on 1.in: .*status 4: no luck' verify p
mv p/solutions/accepted p/solutions/acepted
refused 'did you mean accepted' verify p

small_problem p
ln -s .. p/tests/up
refused 'is a loop of links' verify p
small_problem p
ln -s 2.in p/tests/2.in
refused 'tests/2.in is a loop of links' verify p
small_problem p
sum_test "p/tests/$(printf 'd/%.0s' $(seq 40))1"
refused 'nested more than 32 deep' verify p

small_problem p
put p/generators/bad.sh 'echo "no such tree" >&2; exit 1'
refused 'the generator bad .*N = 1000 .*status 1: no such tree' verify p
refused 'no such tree' judge p p/solutions/accepted/sum
put p/generators/bad.sh true
refused 'printed nothing' gen p bad
rm p/generators/bad.sh
put p/generators/bad.c 'not C'
refused 'the generator generators/bad.c does not build' verify p

# checks CONVENTION RIGHT_OR_NOT ACCEPT REJECT FAIL: shell code for each.
checks() {
  small_problem p
  summing p/solutions/wrong_answer/off 's++'
  put p/tests/1.ans 'only for the checker'
  put p/headroom.yaml "checker: {source: judge.sh, convention: $1}"
  put p/judge.sh "if $2; then $3; else $4; fi"
  exits 0 headroom verify p
  row wrong_answer/off WA WA
  exits 1 headroom judge p p/solutions/wrong_answer/off
  printed 'rejected by the checker: too large'
  for failure in "$5" 'kill -SEGV $$' 'eval "if then"' 'echo "Traceback (most recent call last):" >&2; exit 1'; do
    put p/judge.sh "echo 'my own fault' >&2; $failure"
    refused 'the checker judge.sh failed on 1.in: .*my own fault' verify p
  done
}
# shellcheck disable=SC2016 # the checkers expand these
{
  checks testlib 'grep -q "1 2" "$1" && grep -q 6 "$2" && grep -q only "$3"' 'exit 0' 'echo too large >&2; exit 1' 'exit 3'
  checks icpc 'grep -q "1 2" "$1" && grep -q only "$2" && grep -q 6' 'exit 42' 'echo too large >"$3judgemessage.txt"; exit 43' 'exit 0'
  checks cms 'grep -q "1 2" "$1" && grep -q only "$2" && grep -q 6 "$3"' 'echo 1.0' 'echo 0.5; echo too large >&2' 'echo maybe'
}
small_problem p
put p/checker.c '#include "testlib.h"'
refused 'the checker checker.c does not build' verify p
left_no_scratch
