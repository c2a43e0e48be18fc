# shellcheck shell=sh
# For the tests that hold what the last release documents. Each writes down what it sees, a fact a line,
# and every line of its file in the release's folder must be among them: a release may add, but never
# take away. The folders of earlier releases hold only results files, which must always open.
#
# To pin a release, run a test with that release's programs as BIN, and with RECORD naming a folder.
# What it sees is written there. Leave out any line that timing or the CPU could change.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"
RELEASE=e5c4d0c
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

# still_holds FILE
still_holds() {
  if [ -n "${RECORD:-}" ]; then
    LC_ALL=C sort -u "$SEEN" >"$RECORD/$1"
    return
  fi
  holds "$RELEASED/$RELEASE/$1" .
  holds_lines "$SEEN" "$RELEASED/$RELEASE/$1" "released in $RELEASE, and now gone or changed"
}
