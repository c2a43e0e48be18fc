# shellcheck shell=sh
# Sourced by the tests of users' own problems. Theirs adds up a list: N, and then N numbers.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

# put PATH TEXT: with backslash escapes, and a line end.
put() {
  mkdir -p "$(dirname "$1")"
  printf '%b\n' "$2" >"$1"
}

# summing PATH [AWK]: a solution as a script. AWK may change the sum, s, before it is printed.
summing() { put "$1" "#!$(command -v awk) -f\nNR == 1 { n = \$1 } NR > 1 { for (i = 1; i <= NF; i++) s += \$i }\nEND { ${2:-}; print s + 0 }"; }

# summing_in_c PATH [STATEMENTS]
summing_in_c() {
  put "$1" '#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>'
  printf '%s\n' 'int main(void) { long n = 0, x; volatile long s = 0; if (scanf("%ld", &n) != 1) return 1;' \
    'for (long i = 0; i < n && scanf("%ld", &x) == 1; i++) s += x;' "${2:-}" 'printf("%ld\n", s); return 0; }' >>"$1"
}

# counting PATH: a generator of the numbers from SEED up.
counting() { put "$1" "#!/bin/sh\necho \"\$1\"\nseq \"\$2\" \$((\$1 + \$2 - 1))"; }

# sum_test STEM [INPUT_END ANSWER_END]: three numbers that make 6.
sum_test() {
  put "$1${2-.in}" '3\n1 2 3'
  put "$1${3-.ans}" 6
}

# counted_test STEM N [INPUT_END ANSWER_END]: N ones.
counted_test() {
  put "$1${3-.in}" "$2\n$(yes 1 | head -n "$2")"
  put "$1${4-.ans}" "$2"
}

small_problem() {
  rm -rf "$1"
  sum_test "$1/tests/1"
  summing "$1/solutions/accepted/sum"
}

# row NAME EXPECTED VERDICT
row() { printed "^$1 +$2 +$3( |\$)"; }

refused() {
  pattern=$1
  shift
  exits 2 headroom "$@"
  complained "$pattern"
}

fingerprint() { (cd "$1" && find . | sort && find . -type f -exec cksum {} + | sort); }

# Runs the command that was just printed, which must fail in the same way.
reproduces() {
  verdict=$(grep -Eo '^(WA|RE|TLE|MLE) on' "$OUT")
  exits 1 sh -c "$(sed -n 's/^  \(headroom judge .*\)/\1/p' "$OUT")"
  printed "^$verdict"
}
