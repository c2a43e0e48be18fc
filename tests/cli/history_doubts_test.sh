#!/bin/sh
# history keeps nothing that a killed run told it, and says what it could not measure.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

# While the file `doom` holds a number, each run after that many is killed, as when memory is short.
mortal() {
  working p/solutions/accepted/a.c "#define WORK $1\n#include <signal.h>" \
    "FILE *doom = fopen(\"$SCRATCH/doom\", \"r+\"); int left;
     if (doom && fscanf(doom, \"%d\", &left) == 1) { if (left == 0) raise(SIGKILL); rewind(doom); fprintf(doom, \"%d \", left - 1); }
     work(n);"
}

new_repository killed
doubling p
mortal 10
commit 'Begin'
mortal 20
commit 'Slower'
# In the first runs, in the counts, and in the timing.
for spared in 0 3 6 14; do
  rm -rf "$XDG_CACHE_HOME/headroom/runs"
  echo $spared >"$SCRATCH/doom"
  exits $((spared == 0 ? 2 : 3)) headroom history p
  lacks "$OUT" '^No commit| answer '
  rm "$SCRATCH/doom"
  exits 0 headroom history p
  printed 'Slower +p/accepted/a.c +instructions +(\+9[0-9]\.[0-9]%)'
  lacks "$OUT" ' answer '
done

new_repository unbuilt
doubling p
working p/solutions/accepted/a.c '#define WORK 10'
commit 'Begin'
for steps in 'not C' 'still not C'; do
  working p/solutions/accepted/a.c "#define WORK $steps"
  commit "$steps"
done
exits 3 headroom history p --out ../page
printed '^Undecided: p/accepted/a.c could not be measured at 2 of 3 commits\.$'
printed '^p/accepted/a.c +0 +[0-9,]+ +- +- '
lacks "$OUT" '^No commit'
lacks ../page/HISTORY.md 'No commit'

new_repository wrong
doubling p
for steps in 10 50; do
  working p/solutions/accepted/a.c "#define WORK $steps" 'work(n++);'
  commit "$steps steps"
done
exits 3 headroom history p --json
printed '"complete": false'
printed '"Not measured at any commit: p/accepted/a.c: on 1.in it '
left_no_scratch
