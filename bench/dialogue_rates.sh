#!/bin/bash
# usage: [ROUNDS=9] [RUNS=200] bench/dialogue_rates.sh HEADROOM
# What an exchange with an interactor costs, against two bare pipes; and whether the verdicts of
# races between the two sides are the same in every run.
set -euo pipefail
headroom=$(realpath "${1:?usage: bench/dialogue_rates.sh HEADROOM}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C XDG_CACHE_HOME=$scratch/cache
exchanges=100000
runs=${RUNS:-200}

# program PATH STATEMENTS
program() {
  mkdir -p "$(dirname "$1")"
  printf '#include <%s.h>\n' stdio stdlib time unistd >"$1"
  echo "int main(int argc, char **argv) { long n = 0, x = 0; $2 }" >>"$1"
}

# problem FOLDER N STATEMENTS TIME_LIMIT: the interactor sends 1 to N, and wants each back. It times that.
problem() {
  mkdir -p "$1/data/secret"
  printf 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: %s}\n' "$4" >"$1/problem.yaml"
  echo "$2" >"$1/data/secret/1.in"
  program "$1/output_validator/judge.c" "if (fscanf(fopen(argv[1], \"r\"), \"%ld\", &n) != 1) return 1;
    $3
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long i = 1; i <= n; i++) {
      printf(\"%ld\\n\", i);
      fflush(stdout);
      if (scanf(\"%ld\", &x) != 1 || x != i) return 43;
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    fprintf(fopen(\"$scratch/last\", \"w\"), \"%g\\n\", ((end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3) / n);
    puts(\"0\");
    return 42;"
}

median() { sort -g | awk '{ all[NR] = $1 } END { printf "%.3g (%.3g to %.3g)", all[int((NR + 1) / 2)], all[1], all[NR] }'; }

# bare COMMAND...: the two programs, each started by that command. Prints the µs of an exchange.
bare() {
  "$@" ./judge long/data/secret/1.in <queries >replies &
  "$@" ./echo >queries <replies
  wait $! || true
  cat last
}

echoes='while (scanf("%ld", &x) == 1 && x != 0) { printf("%ld\n", x); fflush(stdout); }'
problem long $exchanges '' 30
program echo.c "$echoes"
cc -O2 -static echo.c -o echo
cc -O2 -static long/output_validator/judge.c -o judge
mkfifo queries replies
cpu=$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//')
for _ in $(seq "${ROUNDS:-9}"); do
  "$headroom" judge long echo.c --fresh >/dev/null 2>&1
  echo "$(cat last) $(exec 3<>queries 4<>replies && bare taskset -c "$cpu") $(exec 3<>queries 4<>replies && bare env)" >>rounds
done
echo "$exchanges exchanges, in µs each: $(cut -d ' ' -f 1 rounds | median)"
echo "over two bare pipes on one CPU: $(awk '{ print $1 / $2 }' rounds | median) times as long"
echo "over two bare pipes on any CPU: $(awk '{ print $1 / $3 }' rounds | median) times as long"

# attempt TITLE INTERACTOR_STATEMENTS SOLUTION_STATEMENTS: counts each outcome.
attempt() {
  problem short 20 "$2" 0.05
  program short/submissions/rejected/solution.c "$3"
  printf '%s:' "$1"
  for _ in $(seq "$runs"); do
    "$headroom" verify short --fresh --json 2>&1 | grep -Eom 1 '"verdict": "[A-Z]+"|the interactor [^ ]+ failed' || true
  done | sort | uniq -c | tr -s ' \n' ' '
  echo
}

fills='for (x = 0; x < 2000000; x++) putchar(32);'
attempt 'a wrong reply, and then a crash' '' 'puts("7"); fflush(stdout); abort();'
attempt 'a crash, before any wrong reply' '' 'puts("1"); fflush(stdout); abort();'
attempt 'a crash at the end of its input' '' 'puts("7"); fflush(stdout); while (getchar() != EOF) {} abort();'
attempt 'it writes on, to a pipe that nobody reads' '' "$echoes for (x = 0; x < 300000; x++) puts(\"bye\");"
attempt 'a flood' '' 'for (;;) puts("1");'
attempt 'it ends without reading' "$fills" ''
attempt 'it writes without reading' "$fills" 'for (;;) puts("1");'
attempt 'no flush' '' 'while (scanf("%ld", &x) == 1) printf("%ld\n", x);'
attempt 'the interactor crashes' 'abort();' 'if (scanf("%ld", &x) != 1) abort();'
