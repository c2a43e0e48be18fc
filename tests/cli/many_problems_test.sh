#!/bin/sh
# A folder that holds problems means each of them, and one that is broken stops no other.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

# layout COUNT FILE...: a folder of these files is that many problems; 0 for one that is its own.
layout() {
  rm -rf folder
  count=$1
  shift
  for file; do put "folder/$file" 1; done
  headroom list folder --json >"$OUT" 2>"$ERR" || true
  [ "$(grep '^      "name"' "$OUT" | grep -vc '"folder"')" = "$count" ] || fail "$* is not $count problems"
}
layout 0 sol.c data/1.in data/1.ans data/gen.py data.zip
layout 0 solutions/sol.c first/tests/1.in first/tests/1.ans
layout 0 sol.c 1.in 1.ans old/sol.c old/1.in old/1.ans
layout 0 sol.c 1.in old/solutions/sol.c
layout 3 template.c in.in A/sol.c A/1.in B/sol.c B/samples/1.in C/sol.c C/gen.py
layout 2 solutions/editorial.c A/problem.yaml B/tests/1.in

# Helper scripts are passed over, and named. Whatever might be a solution keeps a folder a problem.
layout 1 A/problem.yaml data_tools/gen.sh data_tools/plot.cpp data_tools/old.in
complained 'note: folder/data_tools is passed over'
layout 1 A/problem.yaml chores/gen_tree.py chores/upload.sh chores/count.py
complained 'note: folder/chores is passed over'
put folder/chores/count.py 'print(input())'
exits 2 headroom list folder
printed '^chores +a plain folder'
layout 2 A/problem.yaml tools/pack.sh tools/examples/B/problem.yaml tools/C/problem.yaml
complained 'note: folder/tools/examples is passed over'
layout 4 A/problem.yaml tools/a.c tools/1.in tools/1.ans scripts/sol.py scripts/gen.py B/b.c B/gen.py
lacks "$ERR" 'passed over'

new_repository library
put headroom.yaml 'include: lib\ntime_limit: 3\nmemory_limit: 100 MiB'
put template.c 'int main(void) {}'
for problem in tests/a 'tests/deep/b <i>' tests/deep/a; do
  doubling "$problem"
done
put lib/one.h '#define WORK 10'
put lib/two.h '#define WORK 10'
working tests/a/solutions/accepted/s.c '#include <one.h>'
working 'tests/deep/b <i>/solutions/accepted/s.c' '#include <two.h>'
working tests/deep/a/s.c '#include <two.h>' # without solutions/
put tests/deep/a/headroom.yaml 'time_limit: 4'
commit 'Begin'

exits 0 headroom list .
printed '^tests/a +a plain folder +3.00 s +100 MiB +1 +1 +0$'
printed '^deep/a +a plain folder +4.00 s +100 MiB '
printed '^b <i> +a plain folder'
exits 0 headroom list tests/a ./tests/a/
printed '^a: a plain folder'
refused 'tests holds 3 problems, and judge works on one: name it, as in tests/a$' judge tests s.c
put tests/a/headroom.yaml 'include: [nowhere]'
refused "headroom.yaml: line 1: include names 'nowhere', which is no folder" verify tests/a
rm tests/a/headroom.yaml

exits 0 headroom verify .
printed '^b <i> +accepted/s.c +AC +AC '
printed '^3 as expected, 0 not'
exits 2 headroom limit .
printed '^tests/a +accepted/s.c, .* or more +3.00 s +safe$'
printed '^Error in deep/a: limit needs --accept'

# An edit to a header measures only the solutions that read it.
exits 0 headroom regress --problem . --base HEAD --no-time
put lib/one.h '#define WORK 20'
doubling tests/fresh
working tests/fresh/solutions/accepted/s.c '#include <two.h>'
exits 1 headroom regress --problem tests --base HEAD --no-time
printed '^FAIL against [0-9a-f]{12}: 1 failed, 1 new, 2 ok \(2 unchanged\)'
printed '^FAIL tests/a/accepted/s.c: instructions'
printed '^Not run again: 2 unchanged rows'
holds .git/regress-results/tests/a/summary.md '^## Regression gate: FAIL'
holds '.git/regress-results/b <i>/summary.md' '^## Regression gate: PASS'
exits 0 headroom regress --problem tests --base HEAD --no-time --filter deep/a
printed '^PASS .*: 1 ok'
refused "--filter 'nothing' occurs in no row" regress --problem tests --base HEAD --filter nothing

# A pass is not kept across a change to the tests.
put tests/deep/a/tests/1.ans 7
exits 1 headroom regress --problem tests/deep/a --problem 'tests/deep/b <i>' --base HEAD --no-time
printed '^FAIL a/s.c: answer'
exits 1 headroom verify tests
printed '^FAIL: deep/a/s.c is WA'
git checkout -q .

put tests/fresh/headroom.yaml 'time_limit: soon'
for command in 'list tests' 'verify tests' 'limit tests/a tests/fresh' 'bench --quick --out ../pages --problem tests' \
  'regress --base HEAD --no-time --problem tests'; do
  # shellcheck disable=SC2086 # several words
  refused "^headroom: fresh: .*time_limit is 'soon'" $command --json
  tr -d ' \n' <"$OUT" >../reply
  holds ../reply '^\{"problems":\[\{"name":"(tests/)?a","(summary|problem|safe|format)"'
  holds ../reply '\{"name":"fresh","error":"[^"]*time_limit'
done
refused 'cannot find the problem no/such' verify tests/a no/such
printed '^a +accepted/s.c +AC +AC '
exits 2 headroom regress --base HEAD --no-time --problem tests
printed '^INCOMPLETE against .*, 1 problem not checked'

holds ../pages/index.html 'href="./b%20%3Ci%3E/index.html">b &lt;i&gt;</a>'
holds ../pages/index.html 'Error in fresh'
holds '../pages/b <i>/index.html' 'accepted/s.c'
exits 0 headroom report ../pages/deep/a --out ../again
left_no_scratch
