#!/bin/sh
# What a package's settings and names mean.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

put p/problem.yaml 'name: Sum'
put p/domjudge-problem.ini '; timelimit = 9\nname = "a;\ntimelimit = 8"\ntimelimit = 7\ntimelimit = 5 ; was 10\n# special_run = x'
sum_test p/data/secret/1
summing p/submissions/accepted/near 's += 0.01'

# tolerant STATUS YAML: with that in the group's file, below one that has a tolerance.
put p/data/testdata.yaml 'output_validator_flags: float_tolerance 0.1'
tolerant() {
  put p/data/secret/testdata.yaml "$2"
  exits "$1" headroom verify p
}
key=output_validator_flags
tolerant 0 ''
printed 'within 5.00 s'
lacks "$ERR" warning
for empty in '' '""' '[]' NULL '~'; do
  tolerant 1 "$key: $empty"
done
tolerant 2 "$key: 'null'"
complained "unknown flag 'null'"
tolerant 1 "<<: {$key: ''}"
tolerant 0 "$key: float_tolerance 0.1\n<<: {$key: ''}"
tolerant 1 "a: &x {$key: ''}\nb: &y {$key: float_tolerance 0.1}\n<<: [*x, *y]"
tolerant 0 "a: &x ''\nb: &x float_tolerance 0.1\n$key: *x"
tolerant 2 '<<: 5'
tolerant 1 "$key: float_tolerance 0.1\n$key: float_tolerance 0.001"
tolerant 0 "$key: float_tolerance 0.001\n$key: float_tolerance 0.1"
printed "^Note: A repeated key keeps its last value: '$key' on line 2 of p/data/secret/testdata.yaml.\$"
tolerant 1 "<<: {$key: float_tolerance 0.1}\n<<: {$key: ''}"
tolerant 0 "$key: float_tolerance 1e6"
complained 'warning: p/data/secret/testdata.yaml: line 1: a tolerance of 1000000'

# Only names that the format does not allow are ignored.
put p/data/secret/testdata.yaml ''
for name in -old 'a copy' readmemory v1.out; do
  put "p/submissions/accepted/$name.sh" 'echo 6'
done
for name in -2 '3 (copy)' readme big_output; do
  sum_test "p/data/secret/$name"
done
put p/submissions/accepted/README 'Not a program.'
put p/data/secret/1.in.statement 'Not a test.'
exits 0 headroom verify p
printed ': 3 tests'
printed '^3 as expected, 0 not, 0 skipped'
printed '^Note: .*does not allow their names: .*-2.in.*-old.sh'

ln -s nowhere p/statement.pdf
"$BIN/../tests/write_zip" p.zip p/statement.pdf p/problem.yaml p/data/secret/1.in p/data/secret/1.ans p/submissions/accepted/readmemory.sh
exits 0 headroom verify p.zip
printed '^Note: .*links that lead nowhere: p/statement.pdf'

put p/domjudge-problem.ini 'special_run = guess'
refused "domjudge-problem.ini: line 1: special_run names the script 'guess'" verify p
put p/domjudge-problem.ini "timelimit = 5\nspecial_compare = 'float'"
refused "domjudge-problem.ini: line 2: special_compare names the script 'float'" verify p
put p/headroom.yaml 'tolerance: 2'
exits 0 headroom verify p
complained 'warning: p/headroom.yaml: line 1: a tolerance of 2'

# In headroom.yaml too, an empty value clears the one from above.
mkdir -p top/.git
put top/headroom.yaml 'tolerance: 0.1'
small_problem top/q
summing top/q/solutions/accepted/near 's += 0.01'
exits 0 headroom verify top/q
put top/q/headroom.yaml 'tolerance:'
exits 1 headroom verify top/q

# A repeated map is replaced as a whole, in every kind of file.
put top/headroom.yaml 'time_limit: 1\ntime_limit: 7'
put top/q/headroom.yaml 'solutions: {accepted/sum: {expect: WA}}\nsolutions: {accepted/near: {expect: WA}}'
exits 0 headroom verify top/q
printed 'within 7.00 s'
printed "last value: 'solutions' on line 2 of top/q/headroom.yaml, 'time_limit' on line 2 of .*/top/headroom.yaml"
left_no_scratch
