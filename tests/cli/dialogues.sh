# shellcheck shell=sh
# Sourced by the tests of interactive problems. In theirs, the interactor sends N numbers one by one,
# and the solution answers each with its double. A 0 ends it.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# in_c PATH STATEMENTS: the body of a main function.
in_c() {
  put "$1" '#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>'
  printf '%s\n' 'int main(int argc, char **argv) { long x = 0;' "$2" 'return 0; }' >>"$1"
}

# doubling PATH [EACH [AFTER]]: a solution. EACH comes before it answers x.
doubling() {
  in_c "$1" "while (scanf(\"%ld\", &x) == 1 && x != 0) { ${2:-}
    printf(\"%ld\\n\", 2 * x); fflush(stdout); }
    ${3:-}"
}

# interactor PATH ACCEPT REJECT [BEFORE [AFTER]]: with those exit statuses.
interactor() {
  in_c "$1" "long n, got; if (argc < 4 || fscanf(fopen(argv[1], \"r\"), \"%ld\", &n) != 1) return 3;
    ${4:-}
    for (x = 1; x <= n; x++) {
      printf(\"%ld\\n\", x); fflush(stdout);
      if (scanf(\"%ld\", &got) != 1 || got != 2 * x) { fprintf(stderr, \"no double of %ld\", x); return $3; }
    }
    puts(\"0\"); fflush(stdout);
    ${5:-}
    return $2;"
}

# icpc_dialogue FOLDER [BEFORE [AFTER]]
icpc_dialogue() {
  put "$1/problem.yaml" 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.2, memory: 64}'
  put "$1/data/secret/1.in" 30
  interactor "$1/output_validator/judge.c" 42 43 "${2:-}" "${3:-}"
  doubling "$1/submissions/accepted/right.c"
}
