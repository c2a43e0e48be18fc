#!/bin/bash
# usage: bench/library.sh HEADROOM
# How long the gate and history take in a library's repository. Exits 1 if either gives a wrong result.
set -euo pipefail
headroom=$(realpath "${1:?usage: bench/library.sh HEADROOM}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache LC_ALL=C

commit() {
  git add -A
  git -c user.name=Benchmark -c user.email=benchmark@example.invalid commit -q -m "$1"
}

# header NAME PASSES SEED: a sort that does its work PASSES times. SEED changes only a constant.
header() {
  cat >"lib/$1.hpp" <<CODE
#include <bits/stdc++.h>
inline long $1(const std::vector<int> &given) {
  long sum = 0;
  for (int pass = 0; pass < $2; pass++) {
    std::vector<int> values = given;
    for (int &value : values) value = (value * 7919L + $3) % 1000003;
    std::sort(values.begin(), values.end());
    sum += values[0] >= 0;
  }
  return sum / $2 * given.size();
}
CODE
}

# problem NAME HEADER
problem() {
  mkdir -p "problems/$1"/{tests,solutions/accepted}
  cat >"problems/$1/solutions/accepted/main.cpp" <<CODE
#include <$2.hpp>
int main() {
  std::vector<int> values;
  for (int value; scanf("%d", &value) == 1;) values.push_back(value);
  printf("%ld\n", $2(values));
}
CODE
  for length in 5 1000 100000; do
    seq $length >"problems/$1/tests/$length.in"
    echo $length >"problems/$1/tests/$length.ans"
  done
}

new_library() {
  mkdir -p "$scratch/$1/lib"
  cd "$scratch/$1"
  git init -q
  echo 'include: [lib]' >headroom.yaml
}

# timed TITLE PATTERN ARGUMENT...: the output must match the pattern.
timed() {
  local started=$EPOCHREALTIME
  "$headroom" "${@:3}" >"$scratch/output" 2>&1 || true
  awk -v title="$1" -v started="$started" -v ended="$EPOCHREALTIME" 'BEGIN { printf "%6.1f s  %s\n", ended - started, title }'
  grep -qE "$2" "$scratch/output" || { cat "$scratch/output" && exit 1; }
}

new_library fifty
for number in $(seq 50); do
  header "sort$number" 1 "$number"
  problem "p$number" "sort$number"
done
commit 'Begin'
gate=(regress --problem problems --base HEAD)
timed 'the gate on 50 problems, with nothing cached' '50 unchanged' "${gate[@]}"
header unused 1 0
for _ in 1 2 3; do
  echo '// An edit.' >>lib/unused.hpp
  timed 'a new header that no solution reads' '50 unchanged' "${gate[@]}"
done
header sort7 2 7
timed 'a slower header that one solution reads' '1 failed, 49 ok \(49 unchanged' "${gate[@]}"

new_library sixty
problem p work
for number in $(seq 60); do
  header work $((number < 17 ? 1 : number < 43 ? 3 : 2)) "$number"
  commit "Edit $number"
done
for title in 'history over 60 commits that each change the header' 'the same again'; do
  timed "$title" 'Edit 17 .* instructions' history problems/p
  grep -qE 'Edit 43 .* instructions' "$scratch/output"
done
grep -v '^\[' "$scratch/output"
