#!/bin/sh
# Input validators in each layout, as `verify` and `validate` run them.
# shellcheck source=own_problem.sh
. "$ROOT/tests/cli/own_problem.sh"

# at_most_three PATH STATUS [SHELL]: a validator that accepts with STATUS, after running SHELL.
at_most_three() {
  put "$1" "#!/bin/sh\n${3:-}\nread -r n\n[ \"\$n\" -le 3 ] && exit $2\necho \"N = \$n is too large\" >&2\nexit 43"
}
large_test() {
  put "$1.in" '4\n1 1 1 1'
  put "$1.ans" 4
}

small_problem plain
exits 2 headroom validate plain plain/tests/1.in
complained 'plain has no input validator'
at_most_three plain/validator.sh 0
printf '\357\273\2773\r\n1 2 3\r\n' >plain/tests/windows.in
exits 0 headroom verify plain
lacks "$OUT" 'FAIL|Ignored'
large_test plain/tests/large
counting plain/generators/up
put plain/headroom.yaml 'n: 5'
exits 1 headroom verify plain
printed '^FAIL: invalid input large.in: validator.sh says: N = 4 is too large$'
printed '^FAIL: invalid input up --n 5 --seed 1: validator.sh says: N = 5 is too large$'
exits 1 headroom validate plain plain/tests/windows.in plain/tests/large.in
printed '^ok: plain/tests/windows.in$'
printed '^FAIL: plain/tests/large.in: validator.sh says: N = 4'
exits 0 sh -c 'headroom validate plain - <plain/tests/1.in'

put plain/headroom.yaml 'n: 3\nvalidator: validator.sh'
exits 1 headroom verify plain --json
printed '"checked": 4,'
printed '"large.in: validator.sh says'
rm plain/tests/large.*
exits 0 headroom verify plain
put plain/headroom.yaml 'validator: absent.sh'
refused "line 1: the validator's source, absent.sh, is missing" verify plain

# One that does not build confirms nothing.
rm plain/validator.sh plain/headroom.yaml
put plain/validator.c 'this is not C'
exits 3 headroom verify plain
printed '^Note: The input validator validator.c is skipped: it does not build'
printed '^Unconfirmed: the inputs of plain'

put icpc/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 5}'
sum_test icpc/data/secret/small/1
large_test icpc/data/secret/large/1
summing icpc/submissions/accepted/sum
# shellcheck disable=SC2016
at_most_three icpc/input_validators/size.sh 42 '[ "$*" = "any size" ] && exit 42'
exits 1 headroom verify icpc
printed '^FAIL: invalid input secret/large/1.in: input_validators/size.sh says: N = 4'
lacks "$OUT" 'invalid input secret/small'
for flags in 'input_validator_args: [any, size]' 'input_validator_args: {size: [any, size], other: [x]}' \
  'input_validator_flags: any size' 'input_validator_flags: {name: size, flags: any size}'; do
  put icpc/data/secret/large/test_group.yaml "$flags"
  exits 0 headroom verify icpc
  lacks "$OUT" FAIL
done
large_test icpc/data/invalid_input/caught
sum_test icpc/data/invalid_input/missed
exits 1 headroom verify icpc
printed '^FAIL: invalid_input/missed.in should be invalid'
lacks "$OUT" caught
rm icpc/data/invalid_input/missed.*
put icpc/input_validators/zero.sh '#!/bin/sh'
exits 1 headroom verify icpc
printed 'secret/small/1.in: input_validators/zero.sh exited with status 0, and only 42 accepts'
rm icpc/input_validators/zero.sh
put icpc/input_validators/form.ctd 'INT(1, 3) NEWLINE'
if ! command -v checktestdata >/dev/null; then
  exits 3 headroom verify icpc
  printed 'form.ctd is skipped: checktestdata is not installed'
fi
# shellcheck disable=SC2016
put tools/checktestdata '#!/bin/sh\necho "expected $(cat "$1"), found $(head -n 1)" >&2\nexit 1'
chmod +x tools/checktestdata
exits 1 env PATH="$PWD/tools:$PATH" headroom verify icpc
printed 'small/1.in: input_validators/form.ctd says: expected INT\(1, 3\) NEWLINE, found 3$'

put polygon/problem.xml '<problem><judging><testset name="tests"><time-limit>5000</time-limit>
<memory-limit>268435456</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test group="large"/><test/></tests>
</testset></judging><assets><validators><validator><source path="files/size.sh"/></validator>
<validator><source path="files/lost.cpp"/></validator></validators><solutions>
<solution tag="main"><source path="solutions/sum"/></solution></solutions></assets></problem>'
summing polygon/solutions/sum
put polygon/tests/01 '4\n1 1 1 1'
put polygon/tests/02 '4\n1 1 1 1'
# shellcheck disable=SC2016
at_most_three polygon/files/size.sh 0 '[ "$*" = "--testset tests --group large" ] && exit 0'
exits 1 headroom verify polygon
printed '^FAIL: invalid input 02: files/size.sh says'
lacks "$OUT" 'invalid input 01'
printed 'files/lost.cpp is skipped: .*the source files/lost.cpp is missing'

exits 0 headroom init fresh
put zero.in '2\n1 0'
exits 1 headroom validate fresh fresh/tests/example.in zero.in
printed '^ok: fresh/tests/example.in$'
printed '^FAIL: zero.in: validator.c says: a value is missing, or does not start with a digit from 1'
left_no_scratch
