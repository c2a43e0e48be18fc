#!/bin/bash
# usage: [RACES=100] [ROUNDS=7] bench/kernel_rates.sh HEADROOM
# How small a difference a race of kernels finds, how its times agree with those of a plain Google
# Benchmark program, and how long it takes after an edit.
set -euo pipefail
headroom=$(realpath "${1:?usage: bench/kernel_rates.sh HEADROOM}")
header_folder=$(realpath "$(dirname "$0")/programs/runner/own")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C XDG_CACHE_HOME=$scratch/cache
races=${RACES:-100}

# hash_kernel NAME PERCENT: one chain of multiplications, and that much more whose result is unused.
hash_kernel() {
  cat >"p/kernels/$1" <<CODE
#include <headroom.h>
uint64_t headroom_kernel(const HeadroomInput *input) {
  const size_t count = input->count;
  uint64_t hash = 0;
  for (size_t i = 0; i < count; i++) hash = (hash ^ input->numbers[i]) * 0x9E3779B97F4A7C15;
  uint64_t more = hash;
  for (size_t i = 0; i < count * $2 / 100; i++) more = (more ^ input->numbers[i]) * 0x9E3779B97F4A7C15;
  __asm__ volatile("" : "+r"(hash) : "r"(more));
  return hash;
}
CODE
}

write_plain_benchmark() {
  cat >plain.cpp <<'CODE'
#include <benchmark/benchmark.h>
#include <headroom.h>
#include <fstream>
#include <iterator>
#include <vector>
int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::vector<int64_t>> numbers;
  std::vector<HeadroomInput> inputs;
  for (int i = 1; i < argc; i++) {
    std::ifstream file(argv[i]);
    numbers.emplace_back(std::istream_iterator<int64_t>(file), std::istream_iterator<int64_t>());
    inputs.push_back({numbers.back().data(), numbers.back().size(), "", 0});
  }
  benchmark::RegisterBenchmark("kernel", [&](benchmark::State &state) {
    size_t turn = 0;
    for (auto _ : state) {
      benchmark::DoNotOptimize(headroom_kernel(&inputs[turn]));
      turn = turn + 1 < inputs.size() ? turn + 1 : 0;
    }
  });
  benchmark::RunSpecifiedBenchmarks();
}
CODE
}

# race ARGUMENT...: leaves its JSON in the file `race.json`.
race() {
  local status=0
  "$headroom" race "$@" --json >race.json 2>errors || status=$?
  if [ $status -ne 0 ] && [ $status -ne 3 ]; then
    cat errors race.json
    exit 2
  fi
}

first_value() { sed -n "s/^ *\"$1\": \"*\([^\",]*\).*/\1/p" race.json | sed -n 1p; }
median() { sort -g | awk '{ all[NR] = $1 } END { printf "%.3g (%.3g to %.3g)", all[int((NR + 1) / 2)], all[1], all[NR] }'; }

# count_winners OTHER WANTED: the first and the second take turns to be named first.
count_winners() {
  local found=0 names
  rm -f call_times
  for index in $(seq "$races"); do
    names=(hash.c "$1")
    [ $((index % 2)) -eq 0 ] || names=("$1" hash.c)
    race p "${names[@]}" --n "$hash_length"
    [ "$(first_value winner)" != "$2" ] || found=$((found + 1))
    awk -v ms="$(first_value cpu_ms)" 'BEGIN { print ms * 1e6 }' >>call_times
  done
  echo "$found of $races races, at $(median <call_times) ns"
}

# agreement PROBLEM KERNEL N: the plain program gets as many values in rotation.
agreement() {
  cp "$1/kernels/$2" "$1/kernels/copy.c"
  cc -O2 -I"$header_folder" -c "$1/kernels/$2" -o kernel.o
  c++ -O2 -I"$header_folder" plain.cpp kernel.o -lbenchmark -o plain
  rm -rf inputs ratios
  mkdir inputs
  for seed in $(seq $((65536 / $3 + 1))); do
    ./generate "$3" "$seed" >"inputs/$seed"
  done
  for _ in $(seq "${ROUNDS:-7}"); do
    race "$1" "$2" copy.c --n "$3"
    ./plain --benchmark_format=csv --benchmark_min_time=0.2 inputs/* 2>/dev/null |
      awk -F, -v ms="$(first_value cpu_ms)" '/^"kernel"/ { print ms * 1e6 / $4 }' >>ratios
  done
  echo "$2 at N = $3 ($(first_value cpu_ms) ms), headroom ÷ plain: $(median <ratios)"
}

"$headroom" init --kernels pairs >/dev/null
cc -O2 pairs/generators/random.c -o generate
mkdir -p p/kernels
cp -r pairs/generators p
echo 'n: 10000' >p/headroom.yaml
hash_length=170
hash_kernel hash.c 0
hash_kernel copy.c 0
hash_kernel more.c 10

echo "two copies, no winner: $(count_winners copy.c null)"
echo "10% more work, found:  $(count_winners more.c hash.c)"
write_plain_benchmark
agreement p hash.c "$hash_length"
agreement pairs every_pair.c 300
agreement pairs fenwick.c 10000

for index in $(seq "${ROUNDS:-7}"); do
  echo "static const int edit_$index __attribute__((used)) = 1;" >>pairs/kernels/fenwick.c
  started=$EPOCHREALTIME
  race pairs fenwick.c copy.c --n 1000
  echo "$started $EPOCHREALTIME" | awk '{ print $2 - $1 }' >>seconds
done
echo "a race after an edit, in seconds: $(median <seconds)"
