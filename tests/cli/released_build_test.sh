#!/bin/sh
# The released CMake targets, and the implementation and the problem of the released guide.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
[ "$SANITIZED" = 0 ] || skip 'it makes a build of its own'
unset CMAKE_GENERATOR # make lists its targets in the form read below

(cd "$ROOT" && tar -cf - CMakeLists.txt cmake impl inputs bench plots docs) | tar -xf -
mkdir impl/peak inputs/peak
awk '$1 == "===" { file = $2; next } { print >file }' "$RELEASED/$RELEASE/extending.txt"
sed -i 's/^Kernel saksije_/Kernel saksije_two_sums, saksije_/' impl/saksije/saksije.h
sed -i '/^    {"stream", "sweep/a {"two-sums", "surpluses and shortfalls apart", .kernel = saksije_two_sums},' \
  impl/saksije/table.c
# C as people write it, which `export` must carry whole.
cat >impl/saksije/stream.c <<'SOURCE'
/* The pot's cost; a[i] = 0. */
#include <string.h>

#include "cpu.h"
#include "saksije/saksije.h"

#define KINDS(each) each(EARLY) each(LATE)
#define AS_CONSTANT(name) name,
#define SOLVE(depth) solve(depth)
enum { KINDS(AS_CONSTANT) KIND_COUNT };
typedef struct Outer {
  struct Inner {
    uint32_t bits : KIND_COUNT; /* a pot's */
  } inner;
} Numbers;
static uint32_t read_buffer[BLOCK_CAPACITY] ALIGNED(64); /* also the reader's name */
static size_t window __attribute__((aligned(64)));

static struct Inner solve(uint32_t depth);
static struct Inner again(uint32_t depth) { return SOLVE(depth - 1); }
static struct Inner solve(uint32_t depth) { return depth > 0 ? again(depth) : (struct Inner){LATE}; }

/** Sums a[i]. */
Outcome saksije_stream(Header header, Source *source) {
  Block (*const next)(Source *) = (*source).next;
  Sweep sweep = {0};
  for (Block block; (block = next(source)).count > 0; window += strnlen("ab", 1)) {
    memcpy(read_buffer, block.values, block.count * sizeof *read_buffer);
    sweep = sweep_pots(sweep, read_buffer, block.count, header.parameter * solve(cpu_detect()).bits);
  }
  return sweep_outcome(sweep);
}
SOURCE
sed -i 's/^headroom_problem(saksije /&two_sums /; $a headroom_problem(peak scan)' impl/CMakeLists.txt

exits 0 cmake -S . -B build -DBUILD_TESTING=OFF -DHEADROOM_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O0
exits 0 cmake --build build --target help
sed -n 's/^\.\.\. /target /p' "$OUT" >>"$SEEN"
still_holds targets.txt

# The guide touches no other problem, and their vector code takes long to compile.
rm -r impl/profit impl/tva
sed -i '/^headroom_problem(profit /d; /^headroom_problem(tva /,/)$/d' impl/CMakeLists.txt
exits 0 cmake -S . -B build

# The guide leaves the harness and the readers alone, so the same compiler's objects of them will do.
toolchain() { grep -E '^CMAKE_(C|CXX)_(COMPILER|FLAGS):' "$1/CMakeCache.txt"; }
if [ "$(toolchain "$BIN/..")" = "$(toolchain build)" ]; then
  (cd "$BIN/.." && find bench impl -name '*.o' ! -name 'embedded.*' ! -path '*saksije*' |
    tar -cf - -T -) | tar -xmf - -C build
fi
exits 0 cmake --build build --target programs --parallel 2

mkdir tests
echo '6 4 5 6 2 1 7 3' >tests/a.in
echo 8 >tests/a.out
exits 0 build/bin/headroom verify saksije --tests tests
printed '^saksije +two-sums +[1-9][0-9]* +0 '
headroom gen saksije random --n 9000 >long.in
for pair in 'two-sums scanf' 'stream buffered' 'stream swar'; do
  build/bin/headroom export saksije --impl "${pair% *}" --reader "${pair#* }" --stdio >entry.c
  exits 0 gcc -O2 -std=c11 -Wall -Wextra -Werror entry.c -o entry
  [ "$(./entry <long.in)" = "$(saksije long.in)" ] || fail "the export of $pair is wrong"
done
exits 0 build/bin/headroom verify peak
printed '^peak +scan +[1-9][0-9]* +0 '
build/bin/headroom export peak >peak.c
exits 0 build/bin/headroom judge peak peak.c --time-limit 2
exits 0 build/bin/headroom bench --quick --filter peak/scan --time-limit 2 --out study
holds study/results.json '"kernel", "problem": "peak", "impl": "scan".*"ms"'
