# shellcheck shell=sh
# Sourced by the tests of users' kernels. Theirs adds up a list: N, and then N numbers.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# kernel PATH [BEFORE [AFTER]]: statements that come before the sum, s, is taken, and after.
kernel() {
  put "$1" '#include <headroom.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>'
  printf '%s\n' 'uint64_t headroom_kernel(const HeadroomInput *input) {' \
    'const size_t n = input->count - 1; const int64_t *a = input->numbers + 1; uint64_t s = 0;' "${2:-}" \
    'for (size_t i = 0; i < n; i++) s += a[i];' "${3:-}" 'return s; }' >>"$1"
}

# spin TURNS: a statement of that many turns.
spin() { echo "for (size_t turn = $1; turn > 0; turn--) __asm__ volatile(\"\");"; }

# kernel_problem FOLDER N
kernel_problem() {
  put "$1/headroom.yaml" "n: $2\nreference: sum.c\ntime_limit: 0.2"
  put "$1/generators/rising.c" '#include <stdio.h>\n#include <stdlib.h>'
  printf '%s\n' 'int main(int c, char **v) { int n = atoi(v[1]); printf("%d\n", n);' \
    'for (int i = 0; i < n; i++) printf("%ld\n", i + atol(v[2]) % 1000); return c != 3; }' >>"$1/generators/rising.c"
  kernel "$1/kernels/sum.c"
}

# values: the JSON that was just printed, as lines of PATH = VALUE in the file `values`.
values() { "$BIN/../tests/json_values" <"$OUT" >values; }
value_of() { sed -n "s|^$1 = ||p" values | sed -n 1p; }
# holds_that EXPRESSION COMPLAINT: an expression of awk.
holds_that() { awk "BEGIN { exit !($1) }" || fail "$2: $1"; }
