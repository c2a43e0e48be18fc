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

holds changed/index.html '^<details><summary>Every row'
head -n 1 "$OUT" | grep -q '^Rows that changed.* 2 of 5 (2 slower, 0 faster)' || fail 'it leads with something else'
printed 'can show a change of 2\.[0-9]+× in a typical row.*headroom regress'
printed 'One run took all.*a change below 2.00× does not count'

# Two released runs of one build have differed by this much.
sed 's/\[7.5, 8.0, 8.5\]/[14, 14.1, 14.2]/' "$old" >spell.json
exits 0 headroom compare "$old" spell.json --out spell
printed '^No time changed'

# A loss on another shape than the timed one; and instructions, which need no interval.
on_rising() { sed "s/\"ms\": \[0.7\]/\"ms\": [$1]/" "$old"; }
on_rising '0.7, 0.7, 0.7' >level.json
on_rising '7, 7, 7' | sed 's/"instructions": 400000/"instructions": 412000/' >rising.json
exits 0 headroom compare level.json rising.json --out shapes
printed 'rising +program heap\+avx2 .* 10.0× .* slower'
printed 'kernel heap .* 1.00× .* \+3.0%$'
holds shapes/plots/profit-ratios.svg 'heap\+avx2 on rising'
exits 0 headroom compare level.json rising.json --out shapes --json
printed '"instructions": 1.03'
tr -d ' \n' <"$OUT" | grep -Eq '"shape":"rising"[^}]*"change":"slower"' || fail 'no loss on rising'

# Settings are named, as text.
with_pages() { sed "s|\"cores\": \"2\"|&, \"huge_pages\": \"$1\"|" "$old"; }
with_pages always >always.json
with_pages '\\n</details>\\n<details><b>never' >never.json
exits 0 headroom compare always.json never.json --out settings
printed 'Settings that affect the results differ: huge pages \(always, then .*never\)'
lacks settings/index.html '<b>'
exits 0 headroom compare always.json always.json --out settings
lacks "$OUT" 'figures differ|Not both runs'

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
head -n 1 "$OUT" | grep -q '^Rows that changed.*from different machines .*new: another' || fail 'it leads with something else'
printed 'program dp\+scanf +9.00 ms +90.0 ms$'
printed 'kernel heap +0.125 ms +0.125 ms +dp +0.100× .* gained ground'
printed 'dp\+scanf +AC +TLE +9.00 ms† +90.0 ms†'
exits 0 headroom compare "$old" elsewhere.json --out machines --json
printed '"relative": true'
printed '"new": "TLE"'

sed 's/"profit"/"other"/g' "$old" >unrelated.json
exits 2 headroom compare "$old" unrelated.json
complained 'no row in common'

exits 0 headroom report "$old" --out study
exits 2 headroom compare "$old" slower.json --out study
complained 'holds a study'
