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
refused 'info.toml: line [0-9]+: this is not TOML' list $p
left_no_scratch
