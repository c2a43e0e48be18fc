#!/bin/sh
# bench, regress, history and hunt on users' kernels.
# shellcheck source=kernels.sh
. "$(dirname "$0")/kernels.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"

kernel_problem p 3000
kernel p/kernels/square.c "$(spin 'n * n / 10')"
kernel p/kernels/wrong.c '' 's += n == 300;' # only a curve has that N
exits 1 headroom bench --problem p --out study
printed '^wrong.c +WA'
complained 'FAIL: p wrong.c, WA'
printed '^On rising, .*sum.c .*from N = '
holds study/REPORT.md '^\| 1,000 \| [0-9.]+ [µm]s \| [0-9.]+ [nµ]s \| sum.c \|$'
holds study/REPORT.md '^- At N = 3,000, sum.c is .* as fast as square.c\. square.c is slower because it does more work.*square.c:7 '
holds study/REPORT.md '^\| square.c \| (6|9)[0-9][0-9] \|' # instructions for each value
lacks study/plots/p-growth.svg 'wrong\.c'
lacks study/REPORT.md 'not measured'
for figure in growth causes; do
  xmllint --noout --nonet "study/plots/p-$figure.svg" || fail "no figure of $figure"
done
exits 0 headroom report study/results.json --out again
cmp study/REPORT.md again/REPORT.md || fail 'the results file gives another report'
cmp study/plots/p-growth.svg again/plots/p-growth.svg || fail 'the results file gives another figure'
exits 0 headroom compare study study

# Beside solutions, they are part of the same study.
rm p/kernels/wrong.c
summing_in_c p/solutions/accepted/sum.c
exits 0 headroom bench --problem p --quick --out both
printed '^accepted/sum.c +AC +AC'
printed '^On rising, sum.c wins at N = 3,000'
holds both/results.json '"name": "p/kernels".*"kernels": true'
holds both/REPORT.md '^# Kernels'

mkdir repository
mv p repository
cd repository
git init -q
rm p/kernels/square.c
kernel p/kernels/edited.c
commit first
kernel p/kernels/edited.c "$(spin '500 * n') headroom_start();"
exits 0 headroom regress --problem p --base HEAD --no-time
kernel p/kernels/edited.c "$(spin n)"
exits 1 headroom regress --problem p --base HEAD --no-time
printed '^FAIL p/kernels/edited.c: instructions'
commit slower
exits 0 headroom history p --filter edited
printed 'slower +p/kernels/edited.c +instructions +\+'

kernel p/kernels/edited.c '' 's += n == 7;'
exits 1 headroom regress --problem p --base HEAD --no-time
printed '^FAIL p/kernels/edited.c: answer: on rising --n 7'
exits 1 headroom hunt p --kernel edited.c --seconds 20 --out ../finds
printed '^edited.c gets WA'
cd ..
left_no_scratch
