#!/bin/sh
# Every pair exports within the size limit. Every implementation, each with the next reader in turn,
# is then built in each dialect and checked; EXPORT_ALL=1 builds every pair, which takes minutes, and
# EXPORT_COMPILERS gives other command lines, one to a line. The exported text is the same under
# sanitizers, so there a few pairs exercise the exporter and only plain ones are built.
. "$(dirname "$0")/harness.sh"

exits 0 headroom list --json
tr -d ' \n' <"$OUT" >list.json
names() { grep -o '"name":"[^"]*"' | cut -d'"' -f4; }
# The array under a key, wherever it is; none of those asked for holds another.
arrays() { grep -o "\"$1\":\[[^]]*\]" list.json; }
readers=$(arrays readers | names)
reader_count=$(echo "$readers" | wc -l)

compilers=${EXPORT_COMPILERS:-'gcc -std=c99
gcc -std=c11 -static
g++ -std=c++17 -x c++'}

# gcc spends most of its time on the thousands of intrinsics that it declares. Defining a header's
# guard leaves it out, which can only make a build fail, and then that is tried with them all.
guards() {
  for header; do
    # shellcheck disable=SC2086 # a pattern
    sed -n 's/^#define \(_[A-Z0-9_]*_INCLUDED\)$/-D\1/p' "$(gcc -print-file-name=include)"/$header
  done 2>/dev/null | xargs
}
without_avx512=$(guards 'avx512*.h' 'amx*.h' 'gfni*.h' 'vaes*.h' 'vpclmul*.h')
without_rare_avx512=$(guards 'avx512*vl*.h' 'avx512fp16*.h' 'avx512dq*.h' 'avx512bf16*.h' 'amx*.h')

fewer_headers() { if grep -q _mm512 entry.c; then echo "$without_rare_avx512"; else echo "$without_avx512"; fi; }

# build [COMPILER WORDS]: into ./entry, which starts wine for a Windows program.
build() {
  rm -f entry entry.exe
  fewer=$(fewer_headers)
  # shellcheck disable=SC2086 # a command line
  set -- ${1:-gcc} -O2 -Wall -Wextra -pedantic -Werror entry.c -o entry
  # shellcheck disable=SC2086 # several words
  "$@" $fewer 2>/dev/null || exits 0 "$@"
  if [ -f entry.exe ]; then
    printf '#!/bin/sh\nwine entry.exe >answer && tr -d "\\r" <answer\n' >entry
    chmod +x entry
  fi
}

check_answers() {
  for input in "$1"-*.in; do
    expected=$(cat "${input%.in}.out")
    got=$(./entry <"$input" || echo "status $?")
    [ "$got" = "$expected" ] || fail "$2 gives '$got' on $input, not $expected"
    got=$(dd if="$input" bs=509 2>/dev/null | ./entry || echo "status $?")
    [ "$got" = "$expected" ] || fail "$2 gives '$got' on $input through a pipe, not $expected"
  done
}

same_as_c11() {
  sed '/^#include </d' entry.c >bare.c
  [ "$(gcc -std=c99 -E -P bare.c 2>&1 | cksum)" = "$(gcc -std=c11 -E -P bare.c 2>&1 | cksum)" ]
}

# check_builds PROBLEM PAIR
check_builds() {
  while read -r compiler <&3; do
    case "$compiler $2" in *mingw*+mmap) continue ;; esac
    # Where two dialects give the same text, one build of it stands for both.
    # shellcheck disable=SC2046,SC2086 # command lines
    if [ -z "${EXPORT_COMPILERS:-}" ] && [ "$compiler" = 'gcc -std=c99' ] && same_as_c11; then
      set -- "$1" "$2" $compiler -Wall -Wextra -pedantic -Werror -fsyntax-only entry.c
      (shift 2 && { "$@" $(fewer_headers) 2>/dev/null || exits 0 "$@"; })
      continue
    fi
    build "$compiler"
    check_answers "$1" "$1 $2, built by $compiler,"
  done 3<<COMPILERS
$compilers
COMPILERS
}

write_inputs() {
  headroom gen "$1" random --n 1 >"$1-shortest.in"
  headroom gen "$1" mixed-lengths --n 4500 2>/dev/null >"$1-clean.in" ||
    headroom gen "$1" random --n 4500 >"$1-clean.in"
  sed 's/$/\r/' "$1-clean.in" >"$1-crlf.in"
  printf %s "$(headroom gen "$1" random --n 4999)" >"$1-unended.in"
  [ "$1" != saksije ] || for shape in fifth-digit one-pot; do
    headroom gen saksije $shape --n 200000 >saksije-$shape.in
  done
  [ "$1" != tva ] || echo '5 3 7 500000 8 999999 1000000' >tva-large-values.in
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
      headroom export "$problem" --impl "$impl" --reader "$reader" --stdio >entry.c 2>/dev/null
      [ "$(sed 's/$/\r/' entry.c | wc -c)" -le 30000 ] || fail "$problem $impl+$reader is too large"
      if [ "$reader" = mmap ]; then
        holds entry.c '^// This file needs POSIX'
      else
        lacks entry.c '<sys/|<unistd|<fcntl'
      fi
      [ $due = 0 ] || [ "$SANITIZED" != 0 ] || check_builds "$problem" "$impl+$reader"
    done
    turn=$((turn + 1))
  done
done
[ "$turn" -ge "$reader_count" ] || fail "only $turn implementations were found"

# It steps down as its heading says, and each step answers right.
exits 0 headroom export saksije --impl simd-avx512 --reader avx512 --stdio
printed '^//   simd-avx512\+avx512 on a CPU with AVX-512 VBMI2, .* gcc or clang 8'
printed '^//   simd-avx2\+avx2 on a CPU with AVX2, .* gcc 5'
printed '^//   stream\+buffered anywhere else'
cp "$OUT" stepped.c
for level in CPU_AVX2 CPU_BASELINE; do
  [ "$SANITIZED" = 0 ] || break
  sed "s/cpu_detect() >= \\([A-Z0-9_]*\\)/& \\&\\& \\1 <= $level + 0/" stepped.c >entry.c
  holds entry.c "CPU_AVX512 <= $level"
  build
  check_answers saksije "saksije at $level"
done

# A pair that cannot fit says what it has instead.
exits 0 headroom export tva --impl batch-avx2 --reader sieve
complained 'batch-avx2\+sieve would pass 30000 bytes, so its reader is avx2'
printed '^// Reader avx2'

# The contest's files, under either name.
headroom export saksije --impl stream --reader buffered >entry.c
build
exits 2 ./entry
complained 'cannot open the input file'
for stem in Saksije saksije; do
  cp saksije-crlf.in $stem.in
  exits 0 ./entry
  cmp saksije-crlf.out $stem.out || fail "wrong answer in $stem.out"
done
for reader in scanf buffered swar; do
  headroom export saksije --impl stream --reader $reader >entry.c
  build
  for amounts in '5 6 2' '5 6 x 1 7 3' '5 6 -2 1 7 3' '5 6 4294967298 1 7 3'; do
    echo "6 4 $amounts" >saksije.in
    exits 2 ./entry
    complained 'a number is missing or out of range'
  done
done

# It is the real source, and no more of it than the pair needs.
exits 0 headroom export tva --impl fenwick --reader buffered
sed '/^#include/d; /NOLINT/d' "$ROOT/impl/tva/fenwick.c" >wanted || fail 'cannot read fenwick.c'
holds wanted '^Outcome tva_fenwick\('
holds_lines "$OUT" wanted 'lines of fenwick.c are missing'
lacks "$OUT" 'immintrin|climb_query|careful_peek|Block'
exits 0 headroom export profit --impl heap --reader scanf
[ "$(wc -l <"$OUT")" -lt 150 ] || fail "the plain pair has $(wc -l <"$OUT") lines"

exits 2 headroom export tva --impl heap
complained "unknown implementation 'heap'; choose from quadratic"
