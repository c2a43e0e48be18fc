#!/bin/sh
# The gate on real edits to the real kernels and readers.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip "regress_rows_test covers the gate under the sanitizers"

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

copy_profit_checkout
commit 'Begin'

echo 'Some prose.' >README.md
commit 'Change the docs alone'
gate 0 --problem profit --no-time
printed '^PASS against [0-9a-f]{12}: [0-9]+ ok'
printed '^PASS .*: ([0-9]+) ok \(\1 unchanged\)'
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
only_failed profit/default profit/heap profit/pava profit/radix profit/read/getchar
printed '^FAIL profit/heap: instructions: \+[0-9.]+% .* in profit_heap \(\+'
printed '^FAIL profit/pava: answer: on .* --n 2000 --seed 1 it gave [0-9]+, expected [0-9]+'
printed '^FAIL profit/radix: memory: from [0-9,]+ KiB to [23],[0-9]{3} KiB'
printed '^FAIL profit/read/getchar: answer: .* other numbers'
printed 'the line: accept (profit/(heap|radix|default)(, |: REASON)){3}'
holds build/regress-results/summary.md '^\| profit/heap \| FAIL \| \+'
holds build/regress-results/regress.json '"passed": false'

# changed_rows: those of the last run that were measured, in alphabetical order.
changed_rows() {
  tr -d ' \n' <build/regress-results/regress.json |
    grep -oE '"row":"[^"]+","result":"[A-Za-z]+","unchanged":false' | cut -d '"' -f 4 |
    LC_ALL=C sort | xargs
}

# Rows that this CPU cannot run are not compared at all, so these look only at portable ones.
git checkout -q .
sed -i 's/heap_push/sift_up/; 1i // A comment.' impl/profit/heap.c
edit_kernel pava 'outcome.answer += header.length == 2;'
gate 1 --no-time --filter profit/p
[ "$(changed_rows)" = profit/pava ] || fail "measured: $(changed_rows)"
printed '^FAIL profit/pava: answer: against the brute force it gave [0-9]+ on random --n 2 --seed 1,'
gate 0 --no-time --filter heap
holds build/regress-results/regress.json '"unchanged": true'
[ -z "$(changed_rows)" ] || fail 'a new name for a static function is no new code'

# What is shared puts its users back, and a loss on one shape is named.
git checkout -q .
rises='values[0] < values[1] \&\& values[1] < values[2] \&\& values[2] < values[3]'
sed -i "s/^void reverse_values(.*{$/&\n  for (volatile size_t i = 0; i < count \&\& count > 3 \&\& $rises; i++) {}/" \
  impl/kernel.c
gate 1 --no-time --filter profit/pava
figure=$(sed -n 's/^FAIL profit.pava: instructions: +\([0-9.]*% on rising\), from.*/\1/p' "$OUT")
printed "^profit/pava +FAIL +\+$figure +N"

# Glue and the choice of default belong to no kernel or reader.
git checkout -q .
sed -i 's/^  const Impl \*const capable/  for (volatile int i = 0; i < 9000; i++) {}\n&/' impl/solve.c
gate 1 --no-time --filter profit/default
printed '^FAIL profit/default: instructions: .* in solve \(\+'
git checkout -q .
sed -i 's/^  \*answer = outcome.answer/& + (header.length == 1)/' impl/solve.c
gate 1 --no-time --filter profit/default
printed '^FAIL profit/default: answer: on random --n 1 --seed 1 the whole program printed'
git checkout -q .
sed -i 's/\.preferred = .*/.preferred = {"dp"},/' impl/profit/table.c
gate 1 --no-time --filter profit/default
printed '^FAIL profit/default: growth: turned quadratic'
