# shellcheck shell=sh
# For the tests that hold what is released. Each writes down what it sees, a fact a line, and every
# line of its file in tests/data/released must be among them: a release may add, but never take away.
#
# To pin a release, run a test with that release's programs as BIN, and with RECORD naming a file. What
# it sees and no earlier file holds is written there. Leave out any line that timing could change.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"
RELEASED=$ROOT/tests/data/released
SEEN=$SCRATCH/seen
: >"$SEEN"

saw() { echo "$*" >>"$SEEN"; }

# saw_keys NAME [FILE]: the keys of the JSON that was just printed, with their types.
saw_keys() { "$BIN/../tests/json_keys" "$1" <"${2:-$OUT}" >>"$SEEN" || fail "$1 is not JSON"; }

# saw_values NAME PATHS: its values whose whole path, such as .solutions[a.c].verdict, matches PATHS.
saw_values() {
  "$BIN/../tests/json_values" <"$OUT" >"$SCRATCH/values" || fail "$1 is not JSON"
  grep -E "^\\.($2) = " "$SCRATCH/values" >"$SCRATCH/chosen" || fail "$1 has no /$2/"
  sed "s|^|$1: |" "$SCRATCH/chosen" >>"$SEEN"
}

# saw_files NAME FOLDER
saw_files() { (cd "$2" && find . -type f) | sed "s|^|$1 writes |" >>"$SEEN"; }

digest() { sha256sum | cut -c 1-16; }

# still_holds FILE...: the oldest release's first.
still_holds() {
  : >"$SCRATCH/pinned"
  while [ $# -gt 0 ]; do
    if [ $# -eq 1 ] && [ -n "${RECORD:-}" ]; then
      LC_ALL=C sort -u "$SEEN" | grep -vxFf "$SCRATCH/pinned" >"$RECORD"
      return
    fi
    holds "$RELEASED/$1" .
    holds_lines "$SEEN" "$RELEASED/$1" "released in $1, and now gone or changed"
    cat "$RELEASED/$1" >>"$SCRATCH/pinned"
    shift
  done
}
