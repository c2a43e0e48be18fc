#!/bin/sh
# A problem laid out as Library Checker's are.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

p=judge/sample/sum
put judge/common/random.h '#include <stdio.h>\n#include <stdlib.h>'
cat >info.toml <<'END'
title = '$\sum a_i$'
timelimit = 4.0 # seconds
forum = "a # b"

[[tests]]
    name = "example.in"
    number = 1
[[tests]] # from seeds 0 and 1
    name = "ones.cpp"
    number = 2

[[solutions]]
    name = "short.cpp"
    expect = "WA"
[[solutions]]
    name = "maybe.cpp"
    allow_wa = true

[params]
    N_MAX = 1_000
END
put $p/gen/example_00.in '3\n1 2 3'
mv info.toml $p
put $p/gen/ones.cpp '#include "random.h"\n#include "../params.h"
int main(int, char **v) { long long n = N_MAX - atoi(v[1]); printf("%lld\\n", n); while (n--) puts("1"); }'
put $p/verifier.cpp '#include "random.h"\n#include "params.h"\nint main() { int n; return scanf("%d", &n) != 1 || n > N_MAX; }'
put $p/checker.cpp '#include "random.h"\nlong of(char *path) { long s = -1; fscanf(fopen(path, "r"), "%ld", &s); return s; }
int main(int, char **v) { return of(v[2]) != of(v[3]); }'
summing_in_c $p/sol/correct.cpp
summing_in_c $p/sol/short.cpp 's = (char)s;'
cp $p/sol/short.cpp $p/sol/maybe.cpp
cp $p/sol/short.cpp $p/sol/unlisted.cpp

hash_of() { sha256sum | cut -d' ' -f1; }
ones() { printf '"ones_0%s.in": "%s", "ones_0%s.out": "%s"' "$1" "$( (echo "$2" && yes 1 | head -n "$2") | hash_of)" "$1" "$(echo "$2" | hash_of)"; }
put $p/hash.json "{\"example_00.in\": \"$(hash_of <$p/gen/example_00.in)\", \"example_00.out\": \"$(echo 6 | hash_of)\",
$(ones 0 1000), $(ones 1 999)}"

before=$(fingerprint judge)
exits 0 headroom verify $p
printed '^sum, a Library Checker problem: 3 tests, within 4.00 s'
row sol/correct.cpp AC AC
row sol/short.cpp WA WA
row sol/maybe.cpp 'WA or AC' WA
printed '^Note: .*does not list them: sol/unlisted.cpp'
exits 1 headroom judge $p $p/sol/unlisted.cpp
printed 'unlisted.cpp --case ones_00$'
exits 0 headroom list judge
printed '^sum +a Library Checker problem'
[ "$(fingerprint judge)" = "$before" ] || fail "it wrote into the problem"

# As an editor on Windows saves it.
cp $p/info.toml clean.toml
(printf '\357\273\277' && sed 's/$/\r/' clean.toml) >$p/info.toml
exits 0 headroom verify $p

# A test that is not the judge's is refused, though one of that name is in the cache.
sed 's/1_000/900/' clean.toml >$p/info.toml
refused 'hash.json disagrees with the input of test ones_00' verify $p
cp clean.toml $p/info.toml
summing_in_c $p/sol/correct.cpp 's += n == 999;'
refused 'hash.json disagrees with the answer of test ones_01' verify $p

sed '/timelimit/d' clean.toml >$p/info.toml
refused "info.toml: line 1: 'timelimit' is missing" list $p
sed 's/"WA"/"PE"/' clean.toml >$p/info.toml
refused "info.toml: line 14: expect is 'PE'" list $p
sed 's/number = 2/number 2/' clean.toml >$p/info.toml
refused 'info.toml: line 10: this is not TOML' list $p

# Other spellings of the same file.
cat >$p/info.toml <<'END'
title = """
Sums, with [brackets] and = in the text"""
"timelimit"=4#s
keywords = [
  'easy', # and a comma after the last
]
solutions = [{ name = 'short.cpp', expect = "WA" }]
[[ tests ]]
name = "example.in"
number = 0x1
[[ "tests" ]]
name = '''ones.cpp'''
number = +2
[ params ]
Z_FIRST = -9_223_372_036_854_775_808
N_MAX = 0o1750
TINY = 1e-9
HUGE = 1E16
ROUND = 1e5
PART = 0.000_25
FLAG = true
TEXT = 'a # b'
NONE = ""
END
cat >$p/params.h <<'END'
#define Z_FIRST (long long)-9223372036854775808
#define N_MAX (long long)1000
#define TINY 1e-09
#define HUGE 1e+16
#define ROUND 100000.0
#define PART 0.00025
#define FLAG (long long)True
#define TEXT "a # b"
#define NONE ""
END
exits 0 headroom list $p
printed 'Limits: 4.00 s'
printed 'sol/short.cpp .*expected WA'
printed '^ +ones_01$'
echo '#define MORE 1' >>$p/params.h
refused 'params.h differs from the params of info.toml' list $p
rm $p/params.h

while IFS='|' read -r edit pattern; do
  sed "$edit" clean.toml >$p/info.toml
  refused "info.toml: line $pattern" list $p
done <<'ROWS'
s/= 4.0/= [4.0]/|2: timelimit must be a number, not an array
s/= 4.0/= "4"/|2: timelimit must be a number, not a string
s/number = 2/number = {a = 2}/|10: number must be a whole number, not a table
s/number = 2/number = 2.5/|10: number must be a whole number, not a number with a fraction
s/"ones.cpp"/7/|9: name must be a string, not a whole number
s/= true/= "false"/|17: allow_wa must be true or false, not a string
s/1_000/[1]/|20: the parameter N_MAX must be a number or a string, not an array
s/1_000/99999999999999999999/|20: this is not TOML.*64 bits
s/.params./[[params]]/|19: params must be a table, not an array
4,$c tests = [1]|4: each of the tests must follow a line
ROWS
left_no_scratch
