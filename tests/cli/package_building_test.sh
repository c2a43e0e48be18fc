#!/bin/sh
# How a package's solutions are built and started, and what they find around them.
# shellcheck source=own_problem.sh disable=SC2016 # the solutions expand these
. "$(dirname "$0")/own_problem.sh"
command -v python3 >/dev/null || skip 'python3 is not installed'

put p/problem.yaml 'problem_format_version: 2025-09\nlimits: {time_limit: 20, code: 1}
constants: {six: {value: 6, c: 6LL}, big: 1_000, braces: "{{six}}"}'
sum_test p/data/secret/1
put p/include/default/a_helper.py 'print("the helper ran")'
put p/include/default/six.txt '{{six}}'
put p/include/c/main.c '#include <stdio.h>\nlong long f(void);\nint main(void) { printf("%lld", f()); }'
put p/input_validators/valid/run '#!/bin/sh\ntest "$(cat bound.txt)" = 1000 && exit 42'
put p/input_validators/valid/bound.txt '{{big}}'
s=p/submissions/accepted
put $s/sol.py 'print(open("six.txt").read())'
put $s/entry/main.py 'print(0)'
put $s/entry/start.py 'print(open("data/own.txt").read())'
put $s/entry/data/own.txt 6
put $s/library.code 'long long f(void) { long long a[][1] = {{{six.c}}}; return **a; }'
put $s/once.sh 'test "{{braces}}" != 6 && echo {{six.value}}'
put $s/neutral.sh 'test "$LANG${LC_ALL:-}${PYTHONOPTIMIZE:-}$TZ" = C.UTF-8UTC0 && echo 6'
put p/submissions/compiler_error/no_entry.py 'print(6)'
put p/submissions/compiler_error/large.sh "echo 6 # $(seq 400 | tr '\n' ' ')"
put p/submissions/submissions.yaml 'accepted/entry: {entrypoint: start.py}\naccepted/library.code: {language: c}
compiler_error/no_entry.py: {entrypoint: other.py}'
before=$(fingerprint p)
exits 0 env LC_ALL=POSIX PYTHONOPTIMIZE=1 TZ=EET-2 headroom verify p
printed '^7 as expected, 0 not, 0 skipped'
lacks "$OUT" 'invalid input'
put mine.c 'long long f(void) { return 6; }'
exits 0 headroom judge p mine.c
[ "$(fingerprint p)" = "$before" ] || fail "it wrote into the package"

resource() {
  printf '<file for-types="%s" path="files/%s"><stages><stage name="compile"/></stages>' "$1" "$2"
  printf '<assets><asset name="solution"/></assets></file>'
}
solution() { printf '<solution tag="accepted"><source path="%s" type="%s"/></solution>' "$1" "$2"; }
put poly/problem.xml "<problem><judging><testset name=\"tests\"><time-limit>20000</time-limit>
<memory-limit>268435456</memory-limit><test-count>1</test-count><input-path-pattern>tests/%d</input-path-pattern>
<answer-path-pattern>tests/%d.a</answer-path-pattern></testset></judging>
<files><resources>$(resource 'c.*' main.c)$(resource 'python.*' main.py)</resources></files>
<assets><solutions>$(solution f.c c.gcc)$(solution f.py python.3)$(solution old.cpp cpp.g++14)</solutions></assets></problem>"
sum_test poly/tests/1 '' .a
mkdir poly/files
cp p/include/c/main.c poly/files
cp mine.c poly/f.c
put poly/files/main.py 'import solution\nprint(solution.f())'
put poly/f.py 'def f(): return 6'
put poly/old.cpp 'extern "C" int puts(const char *);\nint main() { puts(__cplusplus == 201402 ? "6" : "0"); }'
# A stand-in for PyPy, which a file of type python.3 must not get.
put bin/pypy3 '#!/bin/sh\necho PyPy'
chmod +x bin/pypy3
exits 0 env PATH="$PWD/bin:$PATH" headroom verify poly
printed '^3 as expected'
exits 0 headroom judge poly mine.c

# Which class Java starts in, with stand-ins for its tools.
put bin/javac '#!/bin/sh'
put bin/java '#!/bin/sh\nfor class; do :; done\necho "$class"'
chmod +x bin/java*
put java/tests/1.in ''
put java/tests/1.ans Main
put java/solutions/accepted/sol.java 'class Tree { static void main(String[] a) {} }\nclass Main { static void main(String[] a) {} }'
exits 0 env PATH="$PWD/bin:$PATH" headroom verify java
printed '^1 as expected'
left_no_scratch
