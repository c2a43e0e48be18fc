#!/bin/sh
# A language's time_factor, in every command.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

json() { exits "$@" --json && "$BIN/../tests/json_values" <"$OUT" >values; }

# spinning PATH MS: it takes that much CPU time, however busy the machine is.
spinning() {
  summing_in_c "$1" "while (clock() < $2 * (CLOCKS_PER_SEC / 1000)) {}"
  sed -i '1i #include <time.h>' "$1"
}

# The language `slow` is C under another name, so no second compiler is needed.
languages() {
  put headroom.yaml "languages:\n  slow: {extensions: .slow, build: 'cc -x c -o {program} {sources}', time_factor: $1}"
}

git init -q
languages 50
sum_test p/tests/1
put p/headroom.yaml 'time_limit: 0.02'
spinning p/solutions/accepted/a.slow 60
spinning p/solutions/time_limit_exceeded/b.c 60
cp p/solutions/accepted/a.slow mine.slow

exits 0 headroom verify p
printed '^accepted/a.slow +AC +AC .* under 1.00 s$'
row time_limit_exceeded/b.c TLE TLE
printed '^Note: The time limit is multiplied by 50 for slow\.$'
json 0 headroom verify p --time-limit 0.03
holds values 'a.slow\]\.limit_ms = 1500'
holds values 'b.c\]\.limit_ms = 30'
exits 0 headroom judge p mine.slow
printed '^Limits: 1.00 s '
counting p/generators/rising
headroom hunt p --seconds 0.3 >"$OUT" 2>"$ERR" || true # so short a hunt may be undecided
printed '^0 broken, .* 0 not hunted'
rm -r p/generators
headroom race p accepted/a.slow time_limit_exceeded/b.c --seconds 0.1 >"$OUT" 2>"$ERR" || true # a tie
printed 'b.c is over the time limit of 20.0 ms'
lacks "$OUT" 'a.slow is over'

json 0 headroom limit p
holds values 'languages\[slow\]\.limit_ms = 1000'
holds values 'languages\[slow\]\.least_factor = [6-9]'
holds values 'min_ms = [23]\.'
holds values '^\.?max_ms = [45][0-9]\.'

# A results file keeps the factor.
exits 0 headroom bench p --quick --out first
"$BIN/../tests/json_values" <first/results.json >values
holds values 'time_factors\[\]\.factor = 50'
holds values 'verdicts\[accepted/a.slow\]\.limit_ms = 1000'
exits 0 headroom report first --out again
holds again/REPORT.md 'a.slow \| AC \| AC \|.*% of 1.00 s'
holds again/REPORT.md "over its language's factor of 50"
mkdir second
sed 's/"factor": 50/"factor": 40/' first/results.json >second/results.json
exits 0 headroom compare first second
printed 'judged against different limits'

# Neither a remembered run nor the gate's earlier pass outlives its factor. The nearer file wins.
git add p headroom.yaml
git -c user.name=t -c user.email=t@example.org commit -qm first
exits 0 headroom regress --problem p --base HEAD
put p/headroom.yaml 'time_limit: 0.02\nlanguages: {slow: {time_factor: 1.5}}'
exits 1 headroom verify p
printed 'a.slow is TLE.* against a limit of 30.0 ms'
exits 1 headroom regress --problem p --base HEAD
printed 'against a limit of 30.0 ms'

# 5 times 220 ms would give 2 s. The solution keeps its factor under the limit that it set.
put icpc/problem.yaml 'name: Sum'
sum_test icpc/data/secret/1
spinning icpc/submissions/accepted/a.slow 220
json 0 headroom verify icpc
holds values 'limits\.cpu_ms = 1000'
holds values 'a.slow\]\.limit_ms = 50000'

# A test set's own limit is multiplied too; and Polygon's source types choose the language.
sum_test polygon/tests/01 '' .a
sum_test polygon/more/01 '' .a
spinning polygon/a.slow 60
put polygon/b.txt ''
set_of() {
  echo "<testset name='$1'><time-limit>$2</time-limit><memory-limit>268435456</memory-limit>
<test-count>1</test-count><input-path-pattern>$1/%02d</input-path-pattern>
<answer-path-pattern>$1/%02d.a</answer-path-pattern><tests><test method='manual'/></tests></testset>"
}
polygon() {
  put polygon/problem.xml "<problem><judging>$(set_of tests 100)$(set_of more 20)</judging><assets><solutions>
<solution tag='main'><source path='$1' type='$2'/></solution></solutions></assets></problem>"
}
polygon a.slow x
exits 0 headroom judge polygon mine.slow --case more/01
printed '^test more/01 +AC +[0-9.]+ ms +(8[0-9]|9[0-4])% '
polygon b.txt csharp.mono
exits 0 headroom list polygon
printed 'b.txt +C#'
polygon b.txt javascript.v8
exits 0 headroom list polygon
printed 'b.txt +JavaScript'

# Whichever Python runs a file, it has the factor of python3.
if python3 -c '' 2>/dev/null; then
  sum_test py/tests/1
  put py/headroom.yaml 'time_limit: 5\nlanguages: {python3: {time_factor: 3}}'
  put py/solutions/accepted/plain.py 'print(6)'
  put py/solutions/accepted/script "#!$(command -v python3)\nprint(6)"
  json 0 headroom verify py
  holds values 'plain.py\]\.limit_ms = 15000'
  holds values 'script\]\.limit_ms = 15000'
fi

for bad in 0 -1 3x 1000 nan '""'; do
  languages "$bad"
  refused 'line 2: the time_factor of slow is .*, expected a number from 0.1 to 100' list icpc
done
put headroom.yaml 'languages: {python: {time_factor: 3}}'
refused "there is no language 'python'; choose from .*python3" list icpc
left_no_scratch
