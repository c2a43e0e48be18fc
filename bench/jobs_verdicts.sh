#!/bin/bash
# usage: [ROUNDS=5] bench/jobs_verdicts.sh HEADROOM
# Whether a neighbour moves a verdict: solutions at 0.5, 0.9, 1.1 and 2 times the limit, with --jobs 1
# and --jobs 2 in turn. One kind computes, and the other is bound by memory bandwidth.
set -euo pipefail
headroom=$(realpath "${1:?usage: bench/jobs_verdicts.sh HEADROOM}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache LC_ALL=C
cd "$scratch"
limit_ms=500

# solution FILE KIND PASSES
solution() {
  cat >"$1" <<CODE
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
enum { COUNT = 1 << 24 };
static _Alignas(1 << 21) uint64_t values[COUNT];
volatile uint64_t sum;
static void compute(void) {
  uint64_t state = sum;
  for (int i = 0; i < 2000000; i++) state = state * 6364136223846793005 + (state >> 33) + 1;
  sum = state;
}
static void memory(void) {
  for (int i = 0; i < COUNT; i += 8) values[i] += sum;
}
int main(void) {
  madvise(values, sizeof values, MADV_HUGEPAGE);
  for (int pass = 0; pass < $3; pass++) $2();
  puts("0");
}
CODE
}

problem() {
  mkdir -p "$1"/{tests,solutions}
  echo 0 | tee "$1/tests/1.in" >"$1/tests/1.ans"
}

# column KEY: that value of each solution, from verify's JSON.
column() { sed -n "s/^      \"$1\": \"\\?\\([^\",]*\\).*/\\1/p"; }

# cpu_ms KIND PASSES: of runs that are made alone.
cpu_ms() {
  solution probe/solutions/probe.c "$1" "$2"
  for _ in 1 2 3; do
    "$headroom" verify probe --jobs 1 --fresh --time-limit 20 --memory-limit 1G --json 2>/dev/null | column cpu_ms
  done | sort -g | sed -n 2p
}

problem probe
problem near
for kind in compute memory; do
  few=$(cpu_ms $kind 10)
  many=$(cpu_ms $kind 110)
  for factor in 0.5 0.9 1.1 2; do
    passes=$(awk "BEGIN { print int(10 + ($factor * $limit_ms - $few) * 100 / ($many - $few)) }")
    solution "near/solutions/$kind-$factor.c" $kind "$passes"
  done
done

for _ in $(seq "${ROUNDS:-5}"); do
  for jobs in 1 2; do
    "$headroom" verify near --jobs $jobs --fresh --time-limit 0.$limit_ms --memory-limit 1G --json \
      >reply 2>/dev/null || [ $? -ne 2 ]
    paste <(column name <reply) <(column verdict <reply) | sed "s/^/$jobs /" >>verdicts
  done
done

# tally JOBS NAME
tally() { awk -v jobs="$1" -v name="$2" '$1 == jobs && $2 == name { print $3 }' verdicts | sort | uniq -c | xargs; }

printf '%-16s %-28s %s\n' solution '--jobs 1' '--jobs 2'
for name in $(column name <reply); do
  printf '%-16s %-28s %s\n' "$name" "$(tally 1 "$name")" "$(tally 2 "$name")"
done
