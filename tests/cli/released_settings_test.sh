#!/bin/sh
# Every released key of headroom.yaml, each by its effect.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
[ "$SANITIZED" = 0 ] || skip 'own_folder_test covers the settings under the sanitizers'

# verified NAME STATUS YAML: the verdicts of the problem p with those settings.
verified() {
  put p/headroom.yaml "$3"
  exits "$2" headroom verify p --json
  saw_values "$1" 'solutions\[.*\]\.(expected|verdict)'
}

# generated NAME YAML ARGUMENT...
generated() {
  name=$1
  put p/headroom.yaml "$2"
  shift 2
  exits 0 headroom gen p "$@"
  saw "$name: $(xargs <"$OUT")"
}

small_problem p
for setting in '' 'time_limit: 1.5' 'time_limit: 500 ms' 'memory_limit: 64 MiB' 'memory_limit: 64M' \
  'memory_limit: 64 MB'; do
  put p/headroom.yaml "$setting"
  exits 0 headroom verify p --json
  saw_values "${setting:-no settings}" 'limits\..*'
done
for setting in 'no_such_key: 1' 'time_limit: soon' 'memory_limit: 64' 'n: 1.5' 'reference: nothing'; do
  put p/headroom.yaml "$setting"
  exits 2 headroom verify p
done

summing_in_c p/solutions/large.c 'static volatile char p[40 << 20]; for (x = 0; x < 40 << 20; x += 512) p[x] = 1;'
verified 'memory_limit: 20M' 0 'memory_limit: 20M\nsolutions: {large.c: {expect: MLE}}'
verified 'memory_limit: 80M' 1 'memory_limit: 80M\nsolutions: {large.c: {expect: MLE}}'

small_problem p
summing p/solutions/endless 'while (1) {}'
summing p/solutions/quits 'exit 3'
summing p/solutions/right
summing p/solutions/wrong 's++'
verified expect 0 'time_limit: 0.1
solutions: {endless: {expect: TLE}, quits: {expect: RE}, right: {expect: AC}, wrong: {expect: WA}}'

small_problem p
put p/generators/echo '#!/bin/sh\necho "$@"'
put p/make.sh '#!/bin/sh\necho made "$@"'
generated 'no n' '' echo
generated n 'n: 77' echo
generated generators 'n: 77\ngenerators:\n  line: sh make.sh --seed {seed} --n {n}' line --seed 5
generated 'generators, bare' 'generators: {line: sh make.sh dense}' line --n 4 --seed 5

# The two differ only on a test that has no answer.
small_problem p
put p/tests/2.in '1\n9'
summing p/solutions/accepted/twin 's += n == 1'
verified 'reference: sum' 1 'reference: accepted/sum'
verified 'reference: twin' 1 'reference: accepted/twin'

small_problem p
put p/solutions/accepted/files '#!/bin/sh\n[ ! -f sum.in ] || echo 6 >sum.out'
verified 'no files' 1 ''
verified files 0 'files: {input: sum.in, output: sum.out}'

small_problem p
put p/solutions/accepted/near '#!/bin/sh\necho 6.0001'
put p/solutions/wrong_answer/far '#!/bin/sh\necho 6.1'
verified 'no tolerance' 1 ''
verified tolerance 0 'tolerance: 1e-3'

# Each checker takes 6 and 6.0001, and only if its arguments come in its convention's order.
# checker NAME INPUT OUTPUT ANSWER ACCEPT REJECT
checker() {
  put "p/tools/$1" "#!/bin/sh\ngrep -q '1 2 3' $2 && grep -qx 6 $4 || exit 3
if grep -Eqx '6|6.0001' $3; then $5; else $6; fi"
}
# shellcheck disable=SC2016 # for the checkers to expand
{
  checker testlib '"$1"' '"$2"' '"$3"' 'exit 0' 'exit 1'
  checker icpc '"$1"' - '"$2"' 'exit 42' 'exit 43'
  checker cms '"$1"' '"$3"' '"$2"' 'echo 1' 'echo 0'
}
verified checker 0 'checker: tools/testlib'
for convention in testlib icpc cms; do
  verified "checker: $convention" 0 "checker: {source: tools/$convention, convention: $convention}"
done

small_problem p
put p/src/solver.txt 'echo 6'
verified 'build and run' 0 'solutions:
  library: {build: cp src/solver.txt src/made, run: sh src/made, expect: AC}
  line: {run: echo 7, expect: WA}'

# A language that is built, one that is only run, one that is missing, and a change to a known one.
small_problem p
put p/solutions/accepted/a.copied '#!/bin/sh\necho 6'
put p/solutions/accepted/b.placed 'echo 6'
# shellcheck disable=SC2016 # for the solution to expand
put p/solutions/accepted/c.read '[ "$1" = c ] && [ "$2" -gt 0 ] && echo 6'
put p/solutions/accepted/d.absent ''
put p/solutions/accepted/e.c 'echo 6'
verified languages 3 "languages:
  copied: {extensions: [.copied], build: 'install {sources} {program}', version: echo 1}
  placed: {extensions: [.placed], build: 'cp {main} {folder}/made', run: 'sh {folder}/made'}
  read: {extensions: [.read], run: 'sh {main} {class} {heap}'}
  absent: {extensions: [.absent], run: 'no-such-tool {main}', package: its-package}
  c: {extensions: []}
  shell: {extensions: [.c], run: 'sh {main}'}"
printed its-package

# In another kind of package it has the last word.
sum_test icpc/data/secret/1
summing icpc/submissions/accepted/sum
put icpc/problem.yaml 'limits: {time_limit: 3, memory: 100}'
put icpc/headroom.yaml 'time_limit: 4'
exits 0 headroom verify icpc --json
saw_values icpc 'limits\..*|solutions\[.*\]\.verdict'
still_holds settings.txt
