#!/bin/sh
# Runs are remembered, and none is used after an edit to anything that it depends on.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# edit FILE OLD NEW: in place, so that the file keeps its size, its date and its inode.
edit() {
  cp -p "$1" "$SCRATCH/before"
  sed "s/$2/$3/" "$SCRATCH/before" >"$1"
  touch -r "$SCRATCH/before" "$1"
  [ "$(wc -c <"$1")" -eq "$(wc -c <"$SCRATCH/before")" ] || fail "the edit changed the size of $1"
  ! cmp -s "$1" "$SCRATCH/before" || fail "the edit did not change $1"
}

# reused COUNT...: for each solution in turn, in the JSON that was printed.
reused() {
  counts=$(sed -n 's/^ *"reused": \([0-9]*\).*/\1/p' "$OUT" | xargs)
  [ "$counts" = "$*" ] || fail "it reused $counts, expected $*"
}

# noticed FILE OLD NEW: with all runs remembered, the edit fails the problem until it is undone.
noticed() {
  exits 0 headroom verify p
  edit "$1" "$2" "$3"
  exits 1 headroom verify p
  edit "$1" "$3" "$2"
  exits 0 headroom verify p
}

sum_test p/tests/1
counted_test p/tests/2 4
put p/headroom.yaml 'time_limit: 9.00\nmemory_limit: 900M\ninclude: [lib]'
put p/lib/offset.h '#define OFFSET 0'
put p/lib/offset.py 'OFFSET = 0'
put outside/offset.txt 0
summing_in_c p/solutions/accepted/a.c '
#include "offset.h"
s += OFFSET;'
put p/solutions/accepted/b.py 'import sys\nfrom offset import OFFSET\nprint(sum(map(int, sys.stdin.read().split()[1:])) + OFFSET)'
summing p/solutions/accepted/c "getline more <\"$PWD/outside/offset.txt\"; s += more + ENVIRON[\"OFFSET\"]"

exits 0 headroom verify p --json
reused 0 0 0
exits 0 headroom verify p --json
reused 2 2 2
exits 0 headroom verify p
printed '^\* marks a time that is remembered'
exits 0 headroom verify p --fresh --json
reused 0 0 0

# Only what an edit reaches is built and run again.
edit p/solutions/accepted/b.py 'import sys' 'import\tsys'
exits 0 headroom verify p --json
reused 2 0 2
complained 'building accepted/b.py$'
edit p/tests/1.in '1 2 3' '3 2 1'
exits 0 headroom verify p --json
reused 1 1 1
lacks "$ERR" building

noticed p/solutions/accepted/a.c 'long s = 0' 'long s = 1'
noticed p/lib/offset.h 'T 0' 'T 1'
noticed p/lib/offset.py '= 0' '= 1'
noticed outside/offset.txt 0 1
noticed p/tests/1.in '3 2 1' '3 2 2'
noticed p/tests/1.ans 6 7
noticed p/headroom.yaml 900M 001M
exits 1 env OFFSET=1 headroom verify p

# A file that comes to hide another is a change too.
put p/solutions/accepted/offset.h '#define OFFSET 1'
exits 1 headroom verify p
rm p/solutions/accepted/offset.h p/solutions/accepted/b.py

summing_in_c p/solutions/accepted/slow.c '
#include <time.h>
while (clock() < CLOCKS_PER_SEC / 10) {}'
noticed p/headroom.yaml 9.00 0.01
rm p/solutions/accepted/slow.c

put outside/status 0
put p/checker.sh "cmp -s \"\$2\" \"\$3\" || exit 1; exit \"\$(cat '$PWD/outside/status')\""
noticed p/checker.sh 'cmp -s' 'cmp -@'
noticed outside/status 0 1
rm p/checker.sh
# shellcheck disable=SC2016 # the validator's own variable
put p/validator.sh 'read -r n; [ "$n" -lt 5 ]'
noticed p/validator.sh 'lt 5' 'lt 4'
rm p/validator.sh

# A generated input, and the answer that the reference gave for it.
counting p/generators/rising
printf 'n: 50\n' >>p/headroom.yaml
summing p/solutions/accepted/d 'if (s > 2000) s = 0'
# shellcheck disable=SC2016 # the generator's own variables
noticed p/generators/rising '"$2" $(($1 + $2' '"51" $(($1 + 51'
rm -r p/generators p/solutions/accepted/d

# A run that was killed from outside says nothing of the program.
put p/solutions/accepted/e.sh "kill -KILL \$\$"
exits 1 headroom verify p --filter e.sh --json
exits 1 headroom verify p --filter e.sh --json
reused 0

# A damaged store costs only time.
rm p/solutions/accepted/e.sh
for file in "$XDG_CACHE_HOME"/headroom/runs/*; do
  printf 'damage' | dd of="$file" bs=1 seek=40 conv=notrunc 2>/dev/null
done
exits 0 headroom verify p --json
reused 0 0
left_no_scratch
