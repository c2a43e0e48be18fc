# shellcheck shell=sh
# The tables, as `headroom list` prints them, for tests that must cover every row.
# shellcheck source=harness.sh
. "$ROOT/tests/cli/harness.sh"

# One line a row: KIND PROBLEM NAME, then its summary and remarks.
headroom list | awk '
  /^[^ ]+: / { problem = substr($1, 1, length($1) - 1); print "problem", problem, problem; next }
  /^(readers|  implementations|  shapes) / { kind = $1; sub(/^ *[a-z]+/, "") }
  NF > 0 { $1 = $1; print kind, (kind == "readers" ? "-" : problem), $0 }' >"$SCRATCH/rows"

# names KIND PROBLEM [REMARK]: fails if there is none, so that no loop over them is empty.
names() { grep -E "^$1 $2 .*${3:-}" "$SCRATCH/rows" | cut -d ' ' -f 3 | grep .; }
breaks_promise() { grep -Eq "^shapes $1 $2 .*\(breaks the statement's" "$SCRATCH/rows"; }

PROBLEMS=$(names problem '[^ ]+')
READERS=$(names readers -)
AVAILABLE_READERS=$(grep '^readers ' "$SCRATCH/rows" | grep -v '(unavailable' | cut -d ' ' -f 3)
export PROBLEMS READERS AVAILABLE_READERS

printed_only() { [ "$(cat "$OUT")" = "$1" ] || fail "expected just '$1' on stdout"; }
was_silent() { [ ! -s "$ERR" ] || fail "expected nothing on stderr"; }
complained_once() {
  complained "$1"
  [ "$(wc -l <"$ERR")" -eq 1 ] || fail "expected one line on stderr"
}

# refuses PATTERN COMMAND...: exit status 2, one line that matches, and no answer.
refuses() {
  pattern=$1
  shift
  exits 2 "$@"
  complained_once "$pattern"
  printed_only ''
}
