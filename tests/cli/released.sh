# shellcheck shell=sh
# For the tests that hold what is released. Each writes down what it sees, a fact a line, and every
# line of its file in tests/data/released must be among them: a release may add, but never take away.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
RELEASED=$ROOT/tests/data/released
SEEN=$SCRATCH/seen
: >"$SEEN"

saw() { echo "$*" >>"$SEEN"; }

# saw_keys NAME [FILE]: the keys of the JSON that was just printed, with their types.
saw_keys() { "$BIN/../tests/json_keys" "$1" <"${2:-$OUT}" >>"$SEEN" || fail "$1 is not JSON"; }

digest() { sha256sum | cut -c 1-16; }

still_holds() {
  holds "$RELEASED/$1" .
  lost=$(grep -vxFf "$SEEN" "$RELEASED/$1" || true)
  [ -z "$lost" ] || fail "released, and now gone or changed: $lost"
}
