#!/bin/bash
# usage: [BASELINE=OTHER_HEADROOM] [ROUNDS=3] [HUNT_SECONDS=60] bench/hunt_speed.sh HEADROOM [PROBLEM SOLUTION]
# How many inputs hunt tries on a solution that holds, and how many of them are known to be valid.
# Without PROBLEM and SOLUTION it makes a problem with a validator in Python.
set -euo pipefail
programs=("$(realpath "${1:?usage: bench/hunt_speed.sh HEADROOM [PROBLEM SOLUTION]}")")
[ -z "${BASELINE:-}" ] || programs+=("$(realpath "$BASELINE")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

# solution NAME STATEMENTS: they leave the number of different values in `count`.
solution() {
  cat >"$problem/solutions/accepted/$1" <<CODE
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
  size_t n, count = 0;
  if (scanf("%zu", &n) != 1) return 1;
  vector<int> a(n);
  for (int &x : a) if (scanf("%d", &x) != 1) return 1;
  $2
  printf("%zu\n", count);
}
CODE
}

# Two sound solutions, and five tests of up to 200,000 numbers.
make_problem() {
  mkdir -p "$problem/tests" "$problem/solutions/accepted"
  echo 'time_limit: 1' >"$problem/headroom.yaml"
  for index in $(seq 5); do
    awk -v n=$((40000 * index)) 'BEGIN { srand(n); print n; for (i = 0; i < n; i++) print 1 + int(rand() * 1e9) }' \
      >"$problem/tests/$index.in"
    tail -n +2 "$problem/tests/$index.in" | sort -u | wc -l >"$problem/tests/$index.ans"
  done
  solution sort.cpp 'sort(a.begin(), a.end()); count = unique(a.begin(), a.end()) - a.begin();'
  solution merge.cpp 'stable_sort(a.begin(), a.end()); for (size_t i = 0; i < n; i++) count += i == 0 || a[i] != a[i - 1];'
  printf '%s\n' 'import sys' 'n, *a = map(int, sys.stdin)' \
    'assert 1 <= n <= 200000 and len(a) == n and 1 <= min(a) and max(a) <= 10**9' >"$problem/validator.py"
}

# An older headroom validates every input, and so lacks the key "unvalidated".
count_of() { sed -n "s/^ *\"$1\": \([0-9]*\),*\$/\1/p" "$scratch/output" | awk '{ sum += $1 } END { print sum + 0 }'; }

# hunt INDEX: adds the counts of one of the programs to its lists. No verdict is left in its cache.
hunt() {
  local status=0
  rm -rf "$scratch/cache"
  XDG_CACHE_HOME=$scratch/cache "${programs[$1]}" hunt "$problem" "$hunted" --seconds "${HUNT_SECONDS:-60}" \
    --seed "$round" --out "$scratch/finds" --json >"$scratch/output" 2>"$scratch/errors" || status=$?
  if [ $status -ne 0 ] && [ $status -ne 3 ]; then
    cat "$scratch/output" "$scratch/errors"
    echo 'The search ended early, so its count says nothing.'
    exit 2
  fi
  count_of tried >>"$scratch/inputs tried.$1"
  echo $(($(count_of tried) - $(count_of unvalidated))) >>"$scratch/known valid.$1"
}

median() { sort -g | awk '{ all[NR] = $1 } END { printf "%8.1f", (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

problem=${2:-$scratch/problem}
hunted=accepted/sort.cpp
if [ $# -gt 1 ]; then
  hunted=${3:?name the solution to hunt}
else
  make_problem
fi

# The programs take turns to go first.
for round in $(seq "${ROUNDS:-3}"); do
  for turn in "${!programs[@]}"; do
    hunt $(((turn + round) % ${#programs[@]}))
  done
done

printf '%-16s %8s%s\n' "median of $round" "in ${HUNT_SECONDS:-60} s" "${BASELINE:+ baseline   ratio}"
for title in 'inputs tried' 'known valid'; do
  printf '%-16s %s' "$title" "$(median <"$scratch/$title.0")"
  if [ -n "${BASELINE:-}" ]; then
    printf ' %s%s' "$(median <"$scratch/$title.1")" \
      "$(paste "$scratch/$title".[01] | awk '{ print $1 / ($2 > 0 ? $2 : 1) }' | median)"
  fi
  echo
done
