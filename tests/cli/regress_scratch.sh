# shellcheck shell=sh
# Sourced, after the harness, by the gate's tests: a scratch repository to edit. It is made from the
# checkout's files, so the checkout needs no history.
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_CEILING_DIRECTORIES="$SCRATCH"
! command -v ninja >/dev/null || export CMAKE_GENERATOR=Ninja # it starts sooner than make

# The gate builds the working tree afresh in every run, though a test edits only a file or two.
# TEST_CCACHE lets the tests of several builds share their objects.
if command -v ccache >/dev/null; then
  export CMAKE_C_COMPILER_LAUNCHER=ccache CCACHE_DIR="${TEST_CCACHE:-$BIN/../tests/ccache}"
  export CCACHE_BASEDIR="$SCRATCH" CCACHE_MAXSIZE=200M CCACHE_TEMPDIR="$SCRATCH/ccache"
fi

commit() {
  git add -A
  git -c user.name=Test -c user.email=test@example.invalid commit -q -m "$1"
}

# Enters a new repository, with nothing committed yet.
copy_checkout() {
  mkdir -p 'a clone/bench'
  cd 'a clone' || exit
  runner=$(sed -n 's/^add_subdirectory(\(bench\/.*\))$/\1/p' "$ROOT/CMakeLists.txt") # a release has it elsewhere
  (cd "$ROOT" && tar -cf - CMakeLists.txt cmake impl inputs "$runner" .gitignore) | tar -xf -
  # Each run of the gate would test the compiler again, and index every library twice.
  sed -i -e '1a set(CMAKE_C_COMPILER_FORCED ON)' -e '/^option(HEADROOM_WERROR/i set(CMAKE_C_ARCHIVE_FINISH "")' \
    CMakeLists.txt
  echo 'The first base.' >.regress-base
  git init -q
}

# keep_readers PATTERN: of the portable ones. The vector readers take long to compile.
keep_readers() {
  sed -Ei "/^ *\\{\".*scan_/{/\"($1)\"/!d}" impl/read/readers.c
  grep -l 'immintrin' impl/read/*.c | while read -r unused; do
    echo "int no_$(basename "$unused" .c);" >"$unused" # nm complains of an object with no symbol
  done
}

# A repository of real code that is quick to build and to count: profit, with two of its shapes
# and four readers.
copy_profit_checkout() {
  copy_checkout
  sed -i '/^headroom_problem(saksije /d; /^headroom_problem(tva /,/)$/d' impl/CMakeLists.txt
  sed -Ei '/^static const Shape shapes/,/^};/{/^ +\{"/{/"(random|rising)"/!d}}; s/"random-wide"/"random"/' \
    inputs/profit/kit.c
  keep_readers 'scanf|getchar|buffered|swar'
}

# gate CODE OPTION...: with limits that no busy machine, and no sanitized launcher, can miss.
gate() {
  wanted=$1
  shift
  exits "$wanted" within 5 1000000 headroom regress "$@"
  left_no_scratch
}

# The rows that failed, in alphabetical order, are exactly these.
only_failed() {
  failed=$(awk '$2 == "FAIL" { print $1 }' "$OUT" | LC_ALL=C sort | xargs)
  [ "$failed" = "$*" ] || fail "the rows that failed are '$failed', expected '$*'"
}

# toy_kernel PROBLEM NAME STATEMENTS: sums the values, after which STATEMENTS may use `sum`.
toy_kernel() {
  cat >"impl/$1/$2.c" <<C
#include <fcntl.h>
#include <unistd.h>
#include "kernel.h"
Kernel $1_$2;
Outcome $1_$2(Header header, Source *source) {
  volatile int64_t sum = 0;
  for (Block block; (block = source->next(source)).count > 0;)
    for (size_t i = 0; i < block.count; i++) sum += block.values[i];
  (void)header;
  $3
  return solved(sum);
}
C
}

# Enough to count instructions on. A test that times a toy asks for more.
TOY_LENGTH=20000

# toy_problem PROBLEM KERNEL...: adds it as any problem is added, touching nothing under bench/.
toy_problem() {
  toy=$1
  shift
  rm -rf "impl/$toy"
  mkdir -p "impl/$toy" "inputs/$toy"
  declarations='' rows=''
  for kernel; do
    toy_kernel "$toy" "$kernel" ''
    declarations="$declarations Kernel ${toy}_$kernel;"
    rows="$rows {\"$kernel\", \"\", .kernel = ${toy}_$kernel},"
  done
  cat >"impl/$toy/table.c" <<C
#include "problem.h"
$declarations
static const Impl impls[] = {$rows};
const Problem ${toy}_problem = {
    .name = "$toy", .summary = "a sum", .file_stems = {"$toy"},
    .length = {"n", .statement = {1, $TOY_LENGTH}, .accepted = {1, $TOY_LENGTH}},
    .value = {"value", .statement = {0, 9}, .accepted = {0, 9}},
    .impls = impls, .impl_count = COUNT_OF(impls), .reference = "$1", .preferred = {"$1"}};
C
  cat >"inputs/$toy/kit.c" <<C
#include "kit.h"
extern const Problem ${toy}_problem;
static void ${toy}_fill(Instance *instance, Random *random) { fill_uniform(instance, random, 0, 9); }
static int64_t ${toy}_add_up(const Instance *instance) {
  int64_t sum = 0;
  for (size_t i = 0; i < instance->header.length; i++) sum += instance->values[i];
  return sum;
}
static const Shape ${toy}_shapes[] = {{"random", "", .fill = ${toy}_fill}};
const Kit ${toy}_kit = {.problem = &${toy}_problem, .separator = ' ', .shapes = ${toy}_shapes,
                      .shape_count = 1, .timing_shape = "random", .brute_force = ${toy}_add_up};
C
  sed -i "/^headroom_problem($toy /d" impl/CMakeLists.txt
  echo "headroom_problem($toy $*)" >>impl/CMakeLists.txt
}

# A repository that builds and runs in a moment: no problem yet, and one reader.
copy_bare_checkout() {
  copy_checkout
  sed -i 's/"-O2"/"-O0"/; 1a set(CMAKE_UNITY_BUILD ON)' CMakeLists.txt
  sed -i '/^headroom_problem(/,$d' impl/CMakeLists.txt
  keep_readers buffered
}

# slower_by N: statements for toy_kernel that take N more steps for each value.
slower_by() {
  echo "for (size_t i = 0; i < (size_t)header.length * $1; i++) sum += 0;"
}
