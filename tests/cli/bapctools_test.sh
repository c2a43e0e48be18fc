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
