# shellcheck shell=sh
# Sourced by every test of the command line. CTest sets BIN (the programs), ROOT (the checkout) and
# SANITIZED (1 or 0). A test runs in a scratch folder of its own and stops at the first failure.
set -eu
SCRATCH=$(mktemp -d)
trap 'chmod -R u+rwx "$SCRATCH"; rm -rf "$SCRATCH"' EXIT
mkdir "$SCRATCH/tmp" "$SCRATCH/work"
cd "$SCRATCH/work"
export TMPDIR="$SCRATCH/tmp" XDG_CACHE_HOME="$SCRATCH/cache" PATH="$BIN:$PATH"
OUT="$SCRATCH/stdout"
ERR="$SCRATCH/stderr"
last_command='(none)'

fail() {
  printf 'FAIL: %s\nafter: %s\n' "$1" "$last_command"
  tail -n 60 "$OUT" "$ERR" || true
  exit 1
}

skip() {
  echo "skipped: $1"
  exit 77
}

# exits CODE COMMAND...: runs it, keeping its output in $OUT and $ERR.
exits() {
  expected_status=$1
  shift
  last_command=$*
  status=0
  "$@" >"$OUT" 2>"$ERR" || status=$?
  [ "$status" -eq "$expected_status" ] || fail "exit status $status, expected $expected_status"
}

# within SECONDS SIZE COMMAND...: with those limits, but for one that the command gives itself.
within() {
  within_time=$1 within_memory=$2
  shift 2
  case " $* " in *' --time-limit '*) ;; *) set -- "$@" --time-limit "$within_time" ;; esac
  case " $* " in *' --memory-limit '*) ;; *) set -- "$@" --memory-limit "$within_memory" ;; esac
  "$@"
}

# Each takes an extended regular expression.
holds() { grep -Eq -- "$2" "$1" || fail "$1 lacks /$2/"; }
lacks() { if [ ! -f "$1" ] || grep -Eq -- "$2" "$1"; then fail "$1 is missing or holds /$2/"; fi; }
printed() { holds "$OUT" "$1"; }
complained() { holds "$ERR" "$1"; }

# holds_lines FILE WANTED COMPLAINT: every line of the file WANTED is a line of FILE.
holds_lines() {
  grep_status=0
  absent=$(grep -vxFf "$1" "$2") || grep_status=$?
  [ $grep_status -ne 0 ] || fail "$3: $absent"
  [ $grep_status -eq 1 ] || fail "cannot compare $1 with $2"
}

left_no_scratch() {
  [ -z "$(ls -A "$TMPDIR")" ] || fail "left behind: $(ls -A "$TMPDIR")"
}
