#!/bin/sh
# The tests of BAPCtools' generators.yaml; and the folders of tools that headroom cannot read.
# shellcheck source=own_problem.sh disable=SC2016 # the generators expand these
. "$(dirname "$0")/own_problem.sh"

put p/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 5}\nconstants: {most: 7}'
sum_test p/data/sample/1
summing p/submissions/accepted/sum
summing p/submissions/wrong_answer/only_generated 's += s == 7'
put p/generators/one.sh "echo \"\$*\" >>'$PWD/calls'\nprintf '1\\\\n%s\\\\n' \"\$1\""
put p/generators/both.sh 'printf "1\\n5\\n" >"$1.in"\necho 5 >"$1.ans"'
sum_test p/generators/manual/three
put p/generators/generators.yaml 'solution: /submissions/accepted/sum
data:
  sample: {data: [{"": {in: "3\\n1 2 3"}}]}
  secret:
    random_salt: salt
    data:
      - most: one.sh {{most}}
      - seeded: {generate: "one.sh 1 {seed:3}", count: 2}
      - copied: {copy: manual/three}
      - files: both.sh {name}'
before=$(fingerprint p)
exits 0 headroom verify p
printed ': 6 tests'
row wrong_answer/only_generated WA 'WA +secret/2-most.in'
[ "$(fingerprint p)" = "$before" ] || fail "it wrote into the package"

seed_of() { echo $((0x$(printf %s "$1" | sha512sum | cut -c121-128) % 2147483648)); }
holds calls "^1 $(seed_of 'saltone.sh 1 {seed:3}')\$"
holds calls "^1 $(seed_of 'salt:1one.sh 1 {seed:3}')\$"

# They are made once, and again after the generator changes.
rm calls
exits 0 headroom verify p
[ ! -e calls ] || fail "it ran a generator again"
put p/generators/one.sh 'printf "1\\n8\\n"'
exits 1 headroom verify p
put p/generators/one.sh 'echo broken >&2; exit 1'
refused "the generator of test secret/2-most.in, 'generators/one.sh 7'" verify p

# A group's settings may stand in the same file.
put p/generators/generators.yaml 'data:
  secret:
    test_group.yaml: {output_validator_args: [float_tolerance, "0.5"]}
    data: {a: {in: "1\\n7"}}'
exits 1 headroom verify p
row wrong_answer/only_generated WA AC
put p/generators/generators.yaml 'data: {secret: {data: {a: absent.py 1}}}'
refused 'generators.yaml: line 1: the generator generators/absent.py is missing' verify p

# rules YAML: a new package with these rules for data/secret. Its one solution logs what it gets.
rules() {
  rm -rf q seen
  put q/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 5}'
  put q/submissions/accepted/copy.sh "read -r n\necho \"\$n\" >>'$PWD/seen'\necho \"\$n\""
  put q/generators/say.sh 'echo "$1"\n[ -z "$2" ] || echo "$2" >testcase.ans\n[ -z "$3" ] || echo "$3" >testcase.yaml'
  put q/generators/generators.yaml "solution: /submissions/accepted/copy.sh\ndata:\n  secret:\n    data: $1\n${2:-}"
}
stored() { put "q/data/secret/$1.in" "$2" && put "q/data/secret/$1.ans" "$3"; }
judged() { [ "$(sort -nu seen | xargs)" = "$1" ] || fail "the inputs were $(sort -nu seen | xargs), not $1"; }

# What is only shown in the statement is not judged, and does not keep a generator from running.
rules '{a: ../generators/say.sh 1}' '  sample:
    data:
      b: {generate: say.sh 2, in.statement: "3", in.download: {link: in.statement}, in: ~, ans: ~}
      c: {in.statement: "4", in.download: "4", ans: "4"}'
exits 0 headroom verify q --fresh
judged '1 2'

# What is spelled out beats the generator, which still gives the rest.
rules '{a: {generate: say.sh 1 9, in: "2"}}'
exits 1 headroom verify q
printed "printed '2', expected '?9"
rules '{a: "say.sh 1 1.05 \\"output_validator_args: [float_tolerance, 0.1]\\""}'
exits 0 headroom verify q
exits 0 headroom verify q
rules '{a: {generate: say.sh 1, solution: ~}}'
refused "the test secret/a has no answer" verify q

# The rules beat whatever an earlier or interrupted run left in data/.
rules '{a: say.sh 1, b: say.sh 2, c: {in: "3"}, d: say.sh 4, group: {include: [a], test_group.yaml: ~}}'
stored a 7 7
stored b 2 8
put q/data/secret/c.ans 8
put q/data/secret/d.yaml 'output_validator_args: [gone]'
put q/data/secret/group/test_group.yaml 'output_validator_args: [gone]'
ln -s ../../nowhere q/data/secret/group/a.in
stored unlisted 5 5
before=$(fingerprint q)
exits 0 headroom verify q --fresh
judged '1 2 3 4 5'
printed ': 6 tests'
printed '^Note: Not used, .*: secret/a.in, secret/b.ans.$'
printed '^Note: .*does not list them: secret/unlisted.in.$'
[ "$(fingerprint q)" = "$before" ] || fail "it wrote into the package"
for rule in '{in: "1", ans: "2"}' 'say.sh 1 2'; do
  rules "{a: $rule}"
  put q/data/secret/a.in 1
  exits 1 headroom verify q
done

# data/ serves where a rule cannot be carried out, or there is only a name.
rules '{a: absent.py 1, b: fails.sh, c: ~}'
put q/generators/fails.sh 'exit 1'
stored a 1 1
stored b 2 2
stored c 3 3
exits 0 headroom verify q --fresh
judged '1 2 3'
printed '^Note: .*taken from data/.*: generators/absent.py, generators/fails.sh.$'
rm q/data/secret/b.ans
refused "the generator of test secret/b.in" verify q

# Invalid inputs are generated too.
rules '{a: say.sh 1}' '  invalid_input: {data: {zero: say.sh 0, two: say.sh 2}}'
put q/input_validators/positive.sh 'read -r n\n[ "$n" = 0 ] || exit 42'
headroom verify q >"$OUT" 2>&1 || true
printed 'invalid_input/two.in'
lacks "$OUT" 'invalid_input/zero.in'

foreign() {
  rm -rf other
  sum_test other/tests/1
  summing other/sum.sh
  put "other/$1" "$2"
  refused "looks like another tool's problem.*$3" verify other
}
foreign init.yml 'archive: tests.zip' DMOJ
foreign gen/GEN '1 2' CMS
foreign config.json '{"TimeLimit": 1000}' 'config.json states a time limit'
put other/headroom.yaml 'time_limit: 1'
exits 0 headroom list other
left_no_scratch
