#!/bin/sh
# Every shape gives the committed bytes, and keeps the statement unless it is marked as breaking it.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

# generate PROBLEM SHAPE [OPTION...]: into the file `input`, adding its line to `checksums`.
generate() {
  headroom gen "$@" >input
  echo "$(sha256sum <input | cut -d ' ' -f 1)  $*" >>checksums
}

for problem in $PROBLEMS; do
  : >checksums
  shapes=$(names shapes "$problem")
  for shape in $shapes; do
    generate "$problem" "$shape"
    if breaks_promise "$problem" "$shape"; then
      exits 1 headroom validate "$problem" input
      printed '^FAIL: input: .*promise'
    else
      exits 0 headroom validate "$problem" input
      printed_only 'ok: input'
    fi
    generate "$problem" "$shape" --n 7 --seed 2
    breaks_promise "$problem" "$shape" || exits 0 headroom validate "$problem" input
  done

  committed=$ROOT/inputs/$problem/checksums.txt
  if [ "${UPDATE_CHECKSUMS:-}" = 1 ]; then
    cp checksums "$committed"
  fi
  diff "$committed" checksums || fail "the shapes of $problem differ from their checksums. If that
is meant, run: UPDATE_CHECKSUMS=1 ctest --test-dir build -R generators"
done
