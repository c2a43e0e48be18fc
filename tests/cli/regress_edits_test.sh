#!/bin/sh
# The gate on real edits to the real kernels and readers.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip "a sanitized launcher hides a rise in memory"

# edit_kernel NAME STATEMENTS: they run after profit's kernel of that name, and may use `outcome`.
edit_kernel() {
  sed -i "s/^Outcome profit_$1(/static Outcome unedited(/" "impl/profit/$1.c"
  cat >>"impl/profit/$1.c" <<C
Outcome profit_$1(Header header, Source *source) {
  Outcome outcome = unedited(header, source);
  $2
  return outcome;
}
C
}

copy_checkout
commit 'Begin'

echo 'Some prose.' >README.md
commit 'Change the docs alone'
gate 0 --problem profit --no-time
printed '^PASS against [0-9a-f]{12}: [0-9]+ ok'
printed 'Unchecked under --no-time: CPU time'
[ -z "$(git status --porcelain)" ] || fail "the gate changed the checkout"

edit_kernel heap 'for (volatile size_t i = 0; i < 3 * header.length; i++) {}'
edit_kernel pava 'outcome.answer += header.length > 1000;'
edit_kernel radix 'static volatile char ballast[2 << 20];
  for (size_t i = 0; i < sizeof ballast; i += 4096) ballast[i] = 1;'
sed -i 's/^size_t scan_getchar(/static size_t unedited(/' impl/read/getchar.c
cat >>impl/read/getchar.c <<'C'
size_t scan_getchar(Input *input, Range range, uint32_t *values, size_t capacity) {
  const size_t count = unedited(input, range, values, capacity);
  values[0] ^= 1;
  return count;
}
C
gate 1 --problem profit --no-time
only_failed profit/heap profit/pava profit/radix profit/read/getchar
printed '^FAIL profit/heap: instructions: \+[0-9.]+% .* in profit_heap \(\+'
printed '^FAIL profit/pava: answer: on .* --n 2000 --seed 1 it gave [0-9]+, expected [0-9]+'
printed '^FAIL profit/radix: memory: from [0-9,]+ KiB to [23],[0-9]{3} KiB'
printed '^FAIL profit/read/getchar: answer: .* other numbers'
printed 'the line: accept profit/(heap|radix), profit/(heap|radix): REASON'
holds build/regress-results/summary.md '^\| profit/heap \| FAIL \| \+'
holds build/regress-results/regress.json '"passed": false'
