#!/bin/sh
# The pages that a setter reads: of expected and unexpected verdicts, a reason, and a real slowdown.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# spinning PATH TURNS: the loop is on line 8.
spinning() { summing_in_c "$1" "for (volatile long turn = 0; turn < $2; turn++) {} // <b>"; }

sum_test sum/tests/1
spinning sum/solutions/accepted/brisk.c 0
spinning sum/solutions/accepted/idle.c 60000000 # long enough for its start-up not to count
summing sum/solutions/wrong_answer/off 's++'
exits 0 headroom bench --problem sum --out before
holds before/index.html 'All 3 solutions are as expected'
holds before/index.html 'wrong_answer/off is WA on 1.in: printed .7., expected 6'
lacks before/index.html 'class="fail|not as expected|<b>'
holds before/index.html 'A safe time limit is'

holds before/REPORT.md 'accepted/idle.c is slower because it does more work'
holds before/REPORT.md '^\| idle.c:8 \| (9[0-9]|100)% \| main \|'
holds before/results.json '"cause": "work"'
lacks before/results.json "$SCRATCH"
exits 0 xmllint --noout --nonet before/plots/sum-causes.svg
holds before/plots/sum-causes.svg 'more instructions'
exits 0 headroom report before --out redrawn
cmp before/REPORT.md redrawn/REPORT.md || fail 'the results file lacks some of the reason'

spinning sum/solutions/accepted/brisk.c 12000000
summing sum/solutions/wrong_answer/off
summing sum/solutions/accepted/new 's--'
exits 1 headroom bench --problem sum --out after
lacks after/index.html 'are as expected'
holds after/REPORT.md '^\| wrong\\?_answer/off \| WA \| AC \(not as expected\)'
holds after/REPORT.md '^\| accepted/new \| AC \| WA \(not as expected\)'
holds after/index.html 'class="fail[^>]*>WA \(not as expected\)'

exits 0 headroom compare before after --out changes
head -n 1 "$OUT" | grep -q '^Rows that changed' || fail 'the slowdown does not lead'
printed '^problem .* change$'
printed 'accepted/brisk.c .* slower$'
printed 'wrong_answer/off +WA +AC +wrong answer +[0-9.]+ ms'
holds changes/COMPARISON.md 'accepted/new'
holds changes/plots/sum-ratios.svg 'brisk.c'
