#!/bin/sh
# The released race, explain and hunt: their flags, exit codes, JSON and files. Each winner is many times as fast.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip 'race_test covers it under the sanitizers'

# raced NAME STATUS ARGUMENT...
raced() {
  name=$1 code=$2
  shift 2
  exits "$code" headroom race "$@" --json
  saw_keys race
  saw_values "$name" 'winner|failure\.(name|input)|contenders\[[^]]*\]\.(stopped|shapes\[.*\]\.name)'
}

raced pairs 0 profit dp-table heap+buffered --shape random --shape all-equal --out figure
saw_values pairs 'contenders\[dp-table\]\.(ratio|low|high)'
saw_files race figure
cmp "$OUT" figure/race.json || fail '--json differs from race.json'
raced --kernel 0 profit dp heap --kernel --n 1500 --shape random
saw_values --kernel 'contenders\[[^]]*\]\.peak_kib'
raced --seconds 3 profit scanf buffered heap --shape random --seconds 0.000001
saw_values --seconds 'contenders\[heap\]\.rough'
cp "$ROOT/tests/solutions/profit/rising_only.c" .
raced wrong 1 profit heap rising_only.c
exits 0 headroom validate profit race.failure.in
echo 'not C' >broken.c
exits 2 headroom race profit heap broken.c
exits 2 headroom race profit heap nothing
exits 2 headroom race profit heap
exits 2 headroom race profit heap dp --shape nothing

exits 0 headroom explain profit dp-table heap --n 2000 --shape random --json
saw_keys explain
exits 1 headroom explain profit heap rising_only.c

git init -q
small_problem p
put p/headroom.yaml 'n: 40'
counting p/generators/rising
summing p/solutions/accepted/edited 'for (i = 0; i < 1000000 * (n == 40); i++) x += i'
commit first
summing p/solutions/accepted/edited
summing mine
put a.in '1\n1'
put b.in '2\n1 1'
raced @REF 0 p accepted/edited@HEAD accepted/edited --shape rising --seconds 60
raced own 3 p accepted/sum mine --seconds 0.000001
raced --input 3 p accepted/sum mine --input a.in --input b.in --seconds 0.000001
summing wrong 's += n == 39'
raced --n 1 p accepted/sum wrong --n 39 --out failed
saw_files 'a wrong answer' failed
saw "--n gives $(head -n 1 failed/race.failure.in) values"
exits 2 headroom race p accepted/sum@nowhere mine

small_problem hunted
put hunted/headroom.yaml 'n: 40'
counting hunted/generators/rising
summing hunted/solutions/accepted/wrong 's++'
exits 1 headroom hunt hunted accepted/wrong --seconds 1 --seed 2 --out finds --json
saw_keys hunt
cmp "$OUT" finds/hunt.json || fail '--json differs from hunt.json'
still_holds race.txt
