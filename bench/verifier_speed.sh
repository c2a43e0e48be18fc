#!/bin/bash
# usage: bench/verifier_speed.sh HEADROOM
# How long `list` and the gate take in a library of 500 tests. Exits 1 if either gives a wrong result.
set -euo pipefail
headroom=$(realpath "${1:?usage: bench/verifier_speed.sh HEADROOM}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache HEADROOM_LIBRARY_CHECKER=$scratch/clone LC_ALL=C

# As in Library Checker: 20 tests of up to 500,000 steps. Each step adds at one place, and asks for a sum.
make_problem() {
  mkdir -p "$scratch"/clone/{common,topic/sums/{gen,sol}}
  cd "$scratch/clone/topic/sums"
  : >../../common/random.h
  echo 'timelimit = 5.0' >info.toml
  for kind in small:1000 random:250000 max_random:500000 dense:500000; do
    printf '[[tests]]\nname = "%s.cpp"\nnumber = 5\n' "${kind%:*}" >>info.toml
    cat >"gen/${kind%:*}.cpp" <<CODE
#include <cstdio>
#include <random>
int main(int, char **argv) {
  std::mt19937 random(*argv[1] + sizeof "$kind");
  const unsigned n = ${kind#*:};
  printf("%u\n", n);
  for (unsigned i = 0; i < 3 * n; i++) printf("%lu ", random() % n);
}
CODE
  done
  { header 1 0 && program; } >sol/correct.cpp
  echo 'int main() {}' >verifier.cpp
  cat >checker.cpp <<'CODE'
#include <fstream>
#include <iterator>
int main(int, char **argv) {
  std::ifstream output(argv[2]), answer(argv[3]);
  using Numbers = std::istream_iterator<long>;
  return !std::equal(Numbers(output), Numbers(), Numbers(answer), Numbers());
}
CODE
  write_hashes
}

write_hashes() {
  local entries=()
  c++ -O2 sol/correct.cpp -o "$scratch/correct"
  for generator in gen/*.cpp; do
    c++ -O2 "$generator" -o "$scratch/generator"
    for seed in 0 1 2 3 4; do
      "$scratch/generator" $seed >"$scratch/in"
      name=$(basename "$generator" .cpp)_0$seed
      entries+=("\"$name.in\": \"$(sha256sum <"$scratch/in" | cut -c-64)\"")
      entries+=("\"$name.out\": \"$("$scratch/correct" <"$scratch/in" | sha256sum | cut -c-64)\"")
    done
  done
  (IFS=, && echo "{${entries[*]}}") >hash.json
}

# header PASSES STEPS: each sum is worked out PASSES times, and then takes STEPS idle steps.
header() {
  cat <<CODE
#include <bits/stdc++.h>
struct Fenwick {
  std::vector<long> nodes;
  explicit Fenwick(size_t n) : nodes(n + 1) {}
  void add(size_t place, long value) {
    for (place++; place < nodes.size(); place += place & -place) nodes[place] += value;
  }
  long sum(size_t end) const {
    long total = 0;
    for (int pass = 0; pass < $1; pass++) {
      asm volatile("" ::: "memory");
      for (size_t place = end; place > 0; place -= place & -place) total += nodes[place];
    }
    for (int step = 0; step < $2; step++) asm volatile("nop; nop; nop");
    return total / $1;
  }
};
CODE
}

program() {
  cat <<'CODE'
int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  size_t n, place, end;
  long value;
  std::cin >> n;
  Fenwick tree(n);
  while (std::cin >> place >> value >> end) {
    tree.add(place, value);
    std::cout << tree.sum(end) << "\n";
  }
}
CODE
}

# Each test has a header of its own, but for the last two, which share one.
make_library() {
  mkdir -p "$scratch"/library/{lib,test}
  cd "$scratch/library"
  for number in $(seq 500); do
    own=lib/tree$((number < 500 ? number : 499)).hpp
    header 1 0 >"$own"
    { printf '#define PROBLEM "https://judge.yosupo.jp/problem/sums"\n#include "%s"\n' "$own" && program; } >"test/$number.test.cpp"
  done
  git init -q
  git add -A
  git -c user.name=Benchmark -c user.email=benchmark@example.invalid commit -q -m Begin
}

# timed TITLE PATTERN ARGUMENT...: the output must match the pattern.
timed() {
  local started=$EPOCHREALTIME
  "$headroom" "${@:3}" >"$scratch/output" 2>&1 || true
  awk -v title="$1" -v started="$started" -v ended="$EPOCHREALTIME" 'BEGIN { printf "%6.1f s  %s\n", ended - started, title }'
  grep -qE "$2" "$scratch/output" || { cat "$scratch/output" && exit 1; }
  git checkout -q .
}

make_problem
make_library
gate=(regress --base HEAD)
timed 'list' '^sums .* 500 +20 ' list .
header 1 0 >lib/unused.hpp
timed 'the gate, after a change that reaches no test' '500 unchanged' "${gate[@]}"
timed 'verify on three tests, with nothing cached' '^3 as expected' verify test/{7,499,500}.test.cpp
header 1 3 >lib/tree7.hpp
timed 'the gate, after a tenth more work in a header that one test reads' 'in shared code.*Fenwick::sum of lib/tree7.hpp' "${gate[@]}"
grep '^FAIL sums' "$scratch/output"
header 3 0 >lib/tree499.hpp
timed 'the gate, after a slowdown in a header that two tests read' '2 failed, 498 ok' "${gate[@]}"
header 1 0 | sed 's/nodes(n + 1)/nodes(n + 2)/' >lib/tree499.hpp
timed 'the gate, after a harmless edit to that header' '^PASS.*498 unchanged' "${gate[@]}"
