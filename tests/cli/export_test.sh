#!/bin/sh
# Every pair exports within the size limit. Every implementation, each with the next reader in turn,
# is then built and checked; EXPORT_ALL=1 builds every pair, which takes minutes. The exported
# text is the same under sanitizers, so there a few pairs exercise the exporter and one is built.
. "$(dirname "$0")/harness.sh"

exits 0 headroom list --json
tr -d ' \n' <"$OUT" >list.json
names() { grep -o '"name":"[^"]*"' | cut -d'"' -f4; }
# The array under a key, wherever it is; none of those asked for holds another.
arrays() { grep -o "\"$1\":\[[^]]*\]" list.json; }
readers=$(arrays readers | names)
reader_count=$(echo "$readers" | wc -l)

build() {
  exits 0 gcc -O2 -static -std=c11 -Wall -Wextra -Werror entry.c -o entry
}

check_answers() {
  for input in "$1"-*.in; do
    expected=$(cat "${input%.in}.out")
    [ "$(./entry <"$input")" = "$expected" ] || fail "$2 is wrong on $input"
    [ "$(dd if="$input" bs=509 2>/dev/null | ./entry)" = "$expected" ] ||
      fail "$2 is wrong on $input through a pipe"
  done
}

write_inputs() {
  headroom gen "$1" random --n 1 >"$1-shortest.in"
  headroom gen "$1" mixed-lengths --n 4500 2>/dev/null >"$1-clean.in" ||
    headroom gen "$1" random --n 4500 >"$1-clean.in"
  sed 's/$/\r/' "$1-clean.in" >"$1-crlf.in"
  printf %s "$(headroom gen "$1" random --n 4999)" >"$1-unended.in"
  for input in "$1"-*.in; do
    "$1" "$input" >"${input%.in}.out" 2>/dev/null
  done
}

turn=0
for folder in "$ROOT"/impl/*/table.c; do
  problem=$(basename "$(dirname "$folder")")
  write_inputs "$problem"
  for impl in $(sed "s/.*\"problems\"//; s/.*{\"name\":\"$problem\"//" list.json |
    grep -o '"impls":\[[^]]*\]' | head -n 1 | names); do
    index=0
    for reader in $readers; do
      due=$((${EXPORT_ALL:-0} || turn % reader_count == index))
      index=$((index + 1))
      [ $due = 1 ] || [ "$SANITIZED" = 0 ] || continue
      headroom export "$problem" --impl "$impl" --reader "$reader" --stdio >entry.c
      [ "$(wc -c <entry.c)" -lt 32000 ] || fail "$problem $impl+$reader is too large"
      if [ $due = 1 ] && [ "$SANITIZED" = 0 ]; then
        build
        check_answers "$problem" "$problem $impl+$reader"
      fi
    done
    turn=$((turn + 1))
  done
done
[ "$turn" -ge "$reader_count" ] || fail "only $turn implementations were found"

# The contest's files, under either name; and on a CPU that has nothing, the portable parts.
exits 0 headroom export saksije --impl simd-avx512 --reader avx2
sed 's/cpu_detect() >=/CPU_BASELINE >=/' "$OUT" >entry.c
holds entry.c 'CPU_BASELINE >= CPU_AVX512'
build
exits 2 ./entry
complained 'cannot open the input file'
for stem in Saksije saksije; do
  cp saksije-crlf.in $stem.in
  exits 0 ./entry
  cmp saksije-crlf.out $stem.out || fail "wrong answer in $stem.out"
done
printf '6 4\n5 6 2\n' >saksije.in
exits 2 ./entry
complained 'a number is missing'

# It is the real source, and no more of it than the pair needs.
exits 0 headroom export tva --impl fenwick --reader buffered
grep -v '^#include' "$ROOT/impl/tva/fenwick.c" | grep -v NOLINT | grep -Fxvf "$OUT" >missing || true
[ ! -s missing ] || fail "lines of fenwick.c are missing: $(cat missing)"
lacks "$OUT" 'immintrin|segtree\.c|careful\.c'

exits 2 headroom export tva --impl heap
complained "unknown implementation 'heap'; choose from quadratic"
