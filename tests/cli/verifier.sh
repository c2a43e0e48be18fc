# shellcheck shell=sh
# Sourced by the tests of libraries that verification-helper or competitive-verifier would run.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"
unset HEADROOM_LIBRARY_CHECKER
CLONE=$SCRATCH/work/clone
export JUDGE=https://judge.yosupo.jp/problem

sha() { sha256sum | cut -d' ' -f1; }

# judge_problem NAME N...: a problem of Library Checker. Each test asks for twice one N.
judge_problem() {
  problem=$CLONE/topic/$1
  shift
  put "$CLONE/common/random.h" ''
  put "$problem/info.toml" "timelimit = 3.0\n[[tests]]\nname = \"sizes.cpp\"\nnumber = $#"
  put "$problem/gen/sizes.cpp" "extern \"C\" int printf(const char *, ...);
int main(int, char **v) { long all[] = {$(echo "$*" | tr ' ' ,)}; printf(\"%ld\\\\n\", all[*v[1] - '0']); }"
  put "$problem/sol/correct.cpp" '#include <stdio.h>\nint main() { long n; if (scanf("%ld", &n) == 1) printf("%ld\\n", 2 * n); }'
  put "$problem/verifier.cpp" 'int main() {}'
  # It takes the answer with either sign.
  put "$problem/checker.cpp" '#include <stdio.h>
long of(char *path) { long n = -1; return fscanf(fopen(path, "r"), "%ld", &n) == 1 ? n * n : -1; }
int main(int, char **v) { return of(v[2]) != of(v[3]); }'
  hashes='' index=0
  for n; do
    hashes="$hashes, \"sizes_0$index.in\": \"$(echo "$n" | sha)\", \"sizes_0$index.out\": \"$(echo $((2 * n)) | sha)\""
    index=$((index + 1))
  done
  put "$problem/hash.json" "{${hashes#,}}"
}

# library_test PATH HEAD [VALUE]: in C or C++. It prints VALUE, which may use n.
library_test() {
  put "$1" "$2\n#include <stdio.h>
int main(void) { long n = 0; if (scanf(\"%ld\", &n) != 1) return 1; printf(\"%ld\\\\n\", (long)(${3:-2 * n})); }"
}

# downloaded CACHE URL INPUT ANSWER
downloaded() {
  put "$1/$(printf %s "$2" | md5sum | cut -d' ' -f1)/test/1.in" "$3"
  put "$1/$(printf %s "$2" | md5sum | cut -d' ' -f1)/test/1.out" "$4"
}

# twice_header PATH STEPS: its function takes STEPS steps for each unit of n.
twice_header() {
  put "$1" "// Twice a number.\nstatic inline long twice(long n) {
  for (volatile long i = 0; i < n * $2; i++) {}\n  return 2 * n;\n}"
}

as_values() { "$BIN/../tests/json_values" <"$OUT" >"$SCRATCH/values" && mv "$SCRATCH/values" "$OUT"; }
