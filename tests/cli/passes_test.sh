#!/bin/sh
# Multi-pass problems, in ICPC's way and in Polygon's.
# shellcheck source=dialogues.sh
. "$(dirname "$0")/dialogues.sh"

# Each pass must print its input plus one. That is the next pass's input, up to 3.
put p/problem.yaml 'problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 0.3, validation_passes: 3}'
put p/data/secret/1.in 1
validator() {
  put p/output_validator/run "#!/bin/sh\ngiven=\$(cat \"\$1\"); ${1:-}\nread -r said; echo pass >>\"\$3/passes\"
    [ \"\$said\" = \$((given + 1)) ] && [ \$(wc -l <\"\$3/passes\") = \$given ] || exit 43
    [ \$given -ge 3 ] || echo \"\$said\" >\"\$3/nextpass.in\"\nexit ${2:-42}"
}
counting_on() { in_c "$1" "if (scanf(\"%ld\", &x) != 1) return 1; ${2:-} printf(\"%ld\\n\", x + 1);"; }
validator
s=p/submissions
counting_on $s/accepted/right.c
counting_on $s/accepted/fresh_folder.c 'if (fopen("note", "r") != NULL) return 1; fopen("note", "w");'
counting_on $s/accepted/slow_in_each.c 'while (clock() < CLOCKS_PER_SEC * (x == 2 ? 0.13 : 0.1)) {}'
counting_on $s/wrong_answer/third.c 'x += x == 3;'
counting_on $s/run_time_error/second.c 'if (x == 2) abort();'
counting_on $s/time_limit_exceeded/first.c 'while (x == 1 && clock() < CLOCKS_PER_SEC * 0.6) {}'
exits 0 headroom verify p
printed '^accepted/slow_in_each.c +AC +AC +secret/1.in +1[3-9][0-9] ms'
exits 1 headroom judge p wrong_answer/third.c --out failures
printed 'rejected by the checker \(in pass 3\)'
[ "$(tr '\n' ' ' <failures/third.failure.interaction)" = '<1 >2 --- <2 >3 --- <3 >5 ' ] || fail 'not the three passes'

rm -r $s/*/first.c $s/*/slow_in_each.c
# shellcheck disable=SC2016 # it is the validator's variable
validator 'echo $given'
sed -i 's/type: multi-pass/type: [interactive, multi-pass]/' p/problem.yaml
exits 0 headroom verify p
printed '\(interactive and multi-pass\)'
sed -i 's/, validation_passes: 3//' p/problem.yaml
refused 'it wrote nextpass.in in pass 2, which is the last that the problem allows' verify p
# shellcheck disable=SC2016
validator 'echo $given' 43
refused 'it wrote nextpass.in in pass 1, but did not accept that pass' verify p

# Polygon: the output of one run is the input of the next. The interactor multiplies it by ten.
polygon() {
  cat >q/problem.xml <<XML
<problem>
  <judging run-count="$1"><testset name="tests">
    <time-limit>1000</time-limit><memory-limit>67108864</memory-limit><test-count>1</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  </testset></judging>
  <assets>
    <checker><source path="check.sh" type="x"/></checker>$2
    <solutions>
      <solution tag="main"><source path="main.c" type="c.gcc"/></solution>
      <solution tag="wrong-answer"><source path="wrong.c" type="c.gcc"/></solution>
    </solutions>
  </assets>
</problem>
XML
  put q/check.sh "[ \$(cat \"\$1\") = 1 ] && [ \$(cat \"\$2\") = $3 ] && cmp -s \"\$2\" \"\$3\""
  exits 0 headroom verify q
  printed '^2 as expected'
}
put q/tests/01 1
counting_on q/main.c
counting_on q/wrong.c 'x++;'
# shellcheck disable=SC2016
put q/talk.sh 'cat "$1"; read -r said; echo "${said}0" >"$2"'
talks='<interactor><source path="talk.sh" type="x"/>'
polygon 1 "$talks</interactor>" 20
polygon 2 '' 3
polygon 2 "$talks</interactor>" 21
polygon 2 "$talks<runs><run>1</run><run>2</run></runs></interactor>" 210
sed -i 's/<run>1<.run>//' q/problem.xml
refused "the interactor's runs must be the first" verify q
left_no_scratch
