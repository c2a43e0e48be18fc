# shellcheck shell=sh
# Sourced by the tests of a library's repository: problems whose solutions share code in lib/.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.invalid

new_repository() {
  mkdir -p "$SCRATCH/work/$1"
  cd "$SCRATCH/work/$1" || exit
  git init -q -b main
}

# doubling PROBLEM [N]: its one test asks for twice N.
doubling() {
  put "$1/tests/1.in" "${2:-20000}"
  put "$1/tests/1.ans" $((2 * ${2:-20000}))
}

# working PATH PREAMBLE [STATEMENTS]: a solution that takes WORK steps for each unit of N.
working() {
  put "$1" "#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\n$2
static void work(long n) { for (volatile long i = 0; i < n * (WORK); i++) {} }
int main(int argc, char **argv) { long n; ${4:-} if (scanf(\"%ld\", &n) != 1) return 1;
  ${3:-work(n);} printf(\"%ld\", 2 * n); }"
}

# against_head CODE OPTION...: the gate, on the problem p.
against_head() {
  wanted=$1
  shift
  exits "$wanted" headroom regress --problem p --base HEAD --no-time "$@"
}

# has_language NAME TOOL: LANGUAGES names those that must be tried.
has_language() {
  case " ${LANGUAGES:-} " in
  '  ') command -v "$2" >/dev/null ;;
  *" $1 "*) ;;
  *) false ;;
  esac
}
