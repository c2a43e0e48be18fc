#!/bin/sh
# Two results files side by side.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

old="$ROOT/tests/data/results-format-1.json"

exits 0 headroom compare "$old" "$old" --out same
printed 'kernel heap .* 1.00×'
printed 'No verdict changed'
lacks "$OUT" 'slower|faster|machines differ'

# The dynamic program takes ten times as long, and so misses the limit.
sed -e 's/\[7.5, 8.0, 8.5\]/[75, 80, 85]/' -e 's/\[8.5, 9.0, 9.5\]/[85, 90, 95]/' "$old" >slower.json
exits 0 headroom compare "$old" slower.json --out changed
printed 'kernel dp +8.00 ms +80.0 ms +10.0× .* slower'
printed 'dp\+scanf +AC +TLE'
for figure in ratios growth ladder-old ladder-new; do
  xmllint --noout --nonet changed/plots/profit-$figure.svg || fail "no well-formed $figure figure"
done
holds changed/index.html '<p class="figures"><img [^>]*old[^>]*> <img [^>]*new'

# Round 3 of one run has nothing to do with round 3 of another, and a file may have no rounds.
with_heap() { sed "/\"kind\": \"kernel\".*\"impl\": \"heap\"/s/\"ms\": \[[^]]*\]/$1/" "$old"; }
rounds='"round": [0, 1, 2, 3, 4, 5]'
with_heap '"ms": [1, 1, 1, 2, 2, 4]' >unpaired.json
with_heap "\"ms\": [1, 1, 1, 2, 2, 4], $rounds" >first.json
with_heap "\"ms\": [4, 4, 8, 2, 2, 2], $rounds" >second.json
for before in first.json unpaired.json; do
  exits 0 headroom compare $before second.json --out rounds
  printed 'kernel heap +1.50 ms +3.00 ms +2.00× \([0-9.]+ to [0-9.]+\)( |$)'
done

# On another machine the baseline sets the scale: against it, the heap has gained tenfold.
sed 's/"cpu": "[^"]*"/"cpu": "another"/' slower.json >elsewhere.json
exits 0 headroom compare "$old" elsewhere.json --out machines
printed 'The machines differ'
printed 'kernel heap .* 0.100× .* faster'
exits 0 headroom compare "$old" elsewhere.json --out machines --json
printed '"relative": true'
printed '"new": "TLE"'

sed 's/"profit"/"other"/g' "$old" >unrelated.json
exits 2 headroom compare "$old" unrelated.json
complained 'no row in common'

exits 0 headroom report "$old" --out study
exits 2 headroom compare "$old" slower.json --out study
complained 'holds a study'
