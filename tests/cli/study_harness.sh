# shellcheck shell=sh
# For tests that run the study.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

# The smallest study there is: one pair. Takes the program and then further options.
small_study() {
  study_program=$1
  shift
  "$study_program" bench --quick --filter profit/heap+buffered "$@"
}

# stand_in PATH: makes a shell script of standard input.
stand_in() {
  mkdir -p "$(dirname "$1")"
  rm -f "$1"
  { echo '#!/bin/sh' && cat; } >"$1"
  chmod +x "$1"
}

# A copy of the programs in own/, whose parts a test may replace.
copy_programs() {
  rm -rf own
  mkdir own
  ln -s "$BIN"/* own/
  rm own/headroom
  cp "$BIN/headroom" own/
}

fingerprint() { find "$1" -type f -exec cksum {} + | sort; }
