#!/bin/bash
# usage: [BASELINE=OTHER_HEADROOM] [ROUNDS=3] bench/verify_speed.sh HEADROOM [PROBLEM SOLUTION]
# How long verify takes with an empty cache, with nothing changed and after an edit to one solution,
# and judge with nothing changed. SOLUTION is a path in PROBLEM. Without them it makes a problem.
set -euo pipefail
programs=("$(realpath "${1:?usage: bench/verify_speed.sh HEADROOM [PROBLEM SOLUTION]}")")
[ -z "${BASELINE:-}" ] || programs+=("$(realpath "$BASELINE")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

# solution PATH STATEMENTS: they leave the number of different values in `count`.
solution() {
  mkdir -p "$(dirname "$problem/solutions/$1")"
  cat >"$problem/solutions/$1" <<CODE
#include <bits/stdc++.h>
using namespace std;
int main() {
  size_t n, count = 0;
  cin >> n;
  vector<int> a(n);
  for (int &x : a) cin >> x;
  $2
  cout << count << "\n";
}
CODE
}

# Six solutions, a validator and 20 tests of up to 300,000 numbers.
make_problem() {
  mkdir -p "$problem/tests"
  echo 'time_limit: 1' >"$problem/headroom.yaml"
  for index in $(seq 20); do
    awk -v n=$((15000 * index)) 'BEGIN { srand(n); print n; for (i = 0; i < n; i++) print int(rand() * 1e9) }' \
      >"$problem/tests/$index.in"
    tail -n +2 "$problem/tests/$index.in" | sort -u | wc -l >"$problem/tests/$index.ans"
  done
  solution accepted/sort.cpp 'sort(a.begin(), a.end()); count = unique(a.begin(), a.end()) - a.begin();'
  solution accepted/tree.cpp 'count = set<int>(a.begin(), a.end()).size();'
  solution accepted/hash.cpp 'count = unordered_set<int>(a.begin(), a.end()).size();'
  solution wrong_answer/short.cpp 'count = set<short>(a.begin(), a.end()).size();'
  solution time_limit_exceeded/search.cpp \
    'for (size_t i = 0; i < n; i++) count += find(a.begin(), a.end(), a[i]) == a.begin() + i;'
  printf 'import sys\nprint(len(set(sys.stdin.read().split()[1:])))\n' >"$problem/solutions/accepted/set.py"
  printf 'import sys\nn, *a = map(int, sys.stdin)\nassert len(a) == n and min(a) >= 0\n' >"$problem/validator.py"
}

# timed TITLE INDEX ARGUMENT...: adds the seconds that one of the programs takes to its list.
timed() {
  local started=$EPOCHREALTIME status=0
  XDG_CACHE_HOME=$scratch/cache-$2 "${programs[$2]}" "${@:3}" >"$scratch/output" 2>&1 || status=$?
  echo "$started $EPOCHREALTIME" | awk '{ print $2 - $1 }' >>"$scratch/$1.$2"
  if [ $status -eq 2 ]; then
    cat "$scratch/output"
    exit 2
  fi
}

# each TITLE ARGUMENT...: the programs take turns to go first.
each() {
  for turn in "${!programs[@]}"; do
    timed "$1" $(((turn + round) % ${#programs[@]})) "${@:2}"
  done
}

median() { sort -g | awk '{ all[NR] = $1 } END { printf "%8.2f", (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

problem=$scratch/problem
edited=$problem/${3:-solutions/accepted/sort.cpp}
if [ $# -gt 1 ]; then
  # The copy has the same neighbours, since a problem may use files beside it.
  cp -rsT "$(dirname "$(realpath "$2")")" "$scratch/contest"
  problem=$scratch/contest/$(basename "$(realpath "$2")")
  rm -r "$problem"
  cp -rLT "$2" "$problem"
  edited=$problem/${3:?name the solution to edit}
else
  make_problem
fi

for round in $(seq "${ROUNDS:-3}"); do
  rm -rf "$scratch"/cache-*
  each 'verify, empty cache' verify "$problem"
  each 'verify, nothing changed' verify "$problem"
  case $edited in
  *.py) printf '\nedit_%d = 0\n' "$round" ;;
  *) printf '\nint edit_%d;\n' "$round" ;;
  esac >>"$edited"
  each 'verify, one solution edited' verify "$problem"
  each warm-up judge "$problem" "$edited" --out "$scratch"
  each 'judge, nothing changed' judge "$problem" "$edited" --out "$scratch"
done

printf '%-28s %8s%s\n' "median of $round" seconds "${BASELINE:+ baseline   ratio}"
for title in 'verify, empty cache' 'verify, nothing changed' 'verify, one solution edited' 'judge, nothing changed'; do
  printf '%-28s %s' "$title" "$(median <"$scratch/$title.0")"
  if [ -n "${BASELINE:-}" ]; then
    printf ' %s%s' "$(median <"$scratch/$title.1")" \
      "$(paste "$scratch/$title".[01] | awk '{ print $1 / $2 }' | median)"
  fi
  echo
done
