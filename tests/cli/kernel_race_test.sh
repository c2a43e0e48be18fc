#!/bin/sh
# Races and sweeps of users' kernels. Each winner here is several times as fast.
# shellcheck source=kernels.sh
. "$(dirname "$0")/kernels.sh"

exits 0 headroom init --kernels example
exits 0 headroom race example --n 3000
printed '^fenwick.c wins on random'

# Both define the same names, and need the problem's folder and flags.
kernel_problem p 10000
printf 'include: [../shared]\nflags: -O2 -DTURNS=20000\n' >>p/headroom.yaml
put shared/spin.h "static inline void spin(size_t turns) { $(spin turns) }"
for name in level:TURNS 'square:n * n / 50'; do
  kernel "p/kernels/${name%:*}.cpp" "spin(${name#*:});" 's += std::vector<Helper>(1)[0].zero;'
  sed -i '1a #include <vector>\n#include "spin.h"\nstruct Helper { int zero; };\nint read;\nint main() { return 1; }' \
    "p/kernels/${name%:*}.cpp"
  sed -i '/unistd.h/d' "p/kernels/${name%:*}.cpp"
done
before=$(fingerprint p)
exits 0 headroom race p square.cpp level.cpp --n 10000 --n 200 --n 3000000 --n 10000 --out sweep
printed '^ +200 +[0-9.]+ [nµ]s +[0-9.]+ [µm]s +square.cpp '
printed '^3,000,000 +more than .* level.cpp'
printed '^Note: square.cpp was dropped at N = 3,000,000'
printed '^square.cpp wins up to N = 200, and level.cpp from N = 10,000\.$'
xmllint --noout --nonet sweep/race.svg || fail 'no well-formed figure'
holds sweep/race.svg 'CPU time for each value'
tr -d ' \n' <sweep/race.json >json
holds json '"crossings":\[\{"below":"square.cpp","above":"level.cpp","between":\[200,10000\]\}\]'
[ "$(fingerprint p)" = "$before" ] || fail "the problem's folder has changed"
refused 'more than one --n' race p --n 1 --n 2 --input p/headroom.yaml

# Set-up is in neither the time nor the counts.
kernel p/kernels/prepared.c "$(spin '200 * n') headroom_start();"
kernel p/kernels/slow.c "$(spin '20 * n')"
exits 0 headroom explain p --kernel slow.c prepared.c --json
values
holds values '^\.cause = "?work'
instructions=$(sed -n 's/^\.[a-z]*\[prepared.c\].*\.instructions = //p' values | sed -n 1p)
holds_that "$instructions > 10000 && $instructions < 100000" 'the set-up was counted'

# Parsing is work on both sides, whether the C library does it or the kernel.
kernel p/kernels/library.c 'int x; for (size_t i = 0; i < n; i++) sscanf("12345", "%d", &x);'
exits 0 headroom explain p --kernel library.c prepared.c --json
lacks "$OUT" '"cause": "reading"|reading its input'

# Whole programs have a sweep too. Beside them, kernels need the option.
summing_in_c p/solutions/accepted/level.c 'for (x = 0; x < 20000000; x++) s += 0;'
summing_in_c p/solutions/accepted/square.c 'for (x = 0; x < n * n; x++) s += 0;'
exits 0 headroom race p accepted/level.c accepted/square.c --n 100 --n 10000
printed '^accepted/square.c wins up to N = 100, and accepted/level.c from N = 10,000\.$'
exits 0 headroom race p --kernel slow.c sum.c
printed '^sum.c wins'

small_problem plain
refused 'kernels' race plain --kernel
left_no_scratch
