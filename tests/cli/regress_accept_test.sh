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
gate 0 --no-time --base "$begun"
printed '^PASS .*: 1 accepted'

# A later loss is not covered, whether the line is part of the base or came after it.
toy_kernel sum first "$(slower_by 2)"
printf 'accept   sum/first:  <b>safer</b> | *so*\n' >.regress-base
gate 1 --no-time
only_failed sum/first
gate 1 --no-time --base "$begun"
only_failed sum/first
printed '^FAIL sum/first: instructions: since it was accepted, \+'

# Moving the base does not make a wrong answer right, even the reference's.
toy_problem sum plain
toy_kernel sum plain 'sum++;'
echo 'accept *: all of it' >.regress-base
commit 'Break the reference'
gate 1 --no-time --time-limit 0.00001
only_failed sum/default sum/plain
printed '^FAIL sum/plain: answer: against the brute force it gave'
printed '^FAIL sum/default: limit: .* over the limit of 10.0 µs'
