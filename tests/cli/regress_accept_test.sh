#!/bin/sh
# What a line in .regress-base excuses, and what it must not.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip "regress_rows_test covers the gate under the sanitizers"

copy_bare_checkout
toy_problem sum plain first second
commit 'Begin'
begun=$(git rev-parse HEAD)

# As a Windows editor saves it.
printf '\357\273\277accept sum/first, sum/second: <b>safer</b> | *so*\r\naccept sum/typo: x\r\n' \
  >.regress-base
toy_kernel sum first "$(slower_by 1)"
toy_kernel sum second 'sum++;'
gate 1 --no-time
only_failed sum/second
printed '^sum/first +accepted +\+'
printed 'no such row is slower: sum/typo\.$'
holds build/regress-results/summary.md 'because: &lt;b\\>safer&lt;/b\\> \\\| \\\*so\\\*$'

toy_kernel sum second ''
commit 'Accept a slowdown'
gate 0 --no-time
printed "^PASS against $(echo "$begun" | cut -c 1-12): 1 accepted"

# The line excuses no other row, even in its own commit, and no later line renews it.
toy_kernel sum plain "$(slower_by 1)"
toy_kernel sum first "$(slower_by 2)"
printf '# A comment.\naccept sum/second: unrelated\n' >>.regress-base
commit 'Accept another row'
gate 1 --no-time
only_failed sum/default sum/first sum/plain
printed '^FAIL sum/first: instructions: since it was accepted, \+'

# A note moves the base, and the first line says when that leaves nothing to compare.
echo 'All this is as it should be.' >>.regress-base
commit 'Move the base'
gate 0 --no-time
head -n 1 "$OUT" | grep -q '^The working tree is the same as its base' || fail 'it does not say so'
holds build/regress-results/regress.json '"same_as_base": true'

# A line that is part of the base excuses nothing, however it is saved again.
toy_kernel sum first "$(slower_by 3)"
printf 'accept   sum/first:  <b>safer</b> | *so*\n' >.regress-base
gate 1 --no-time
only_failed sum/first
lacks "$OUT" 'same as its base'

# Moving the base does not make a wrong answer right, even the reference's.
toy_problem sum plain
toy_kernel sum plain 'sum++;'
printf 'A new note.\naccept *: all of it\n' >.regress-base
commit 'Break the reference'
gate 1 --no-time --time-limit 0.00001
only_failed sum/default sum/plain
printed '^FAIL sum/plain: answer: against the brute force it gave'
printed '^FAIL sum/default: limit: TLE on random: it took .* \(the 10th percentile of [0-9]+ runs\), against a limit of 10.0 µs'
