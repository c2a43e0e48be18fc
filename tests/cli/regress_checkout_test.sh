#!/bin/sh
# What happens to files in a repository neither hides a solution from the gate nor stops it.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

accepted=p/solutions/accepted

new_repository renamed
doubling p
working $accepted/first.c '#define WORK 10'
put $accepted/gone.sh 'echo 40000'
commit 'Begin'
rm $accepted/*
working $accepted/second.c '#define WORK 10'
put $accepted/fresh.sh "read -r n; expr 2 '*' \$n"
against_head 0
printed '^p/accepted/second.c +ok '
printed '^p/accepted/fresh.sh +new'
printed '^p/accepted/gone.sh +removed'
working $accepted/second.c '#define WORK 30'
against_head 1 --filter second
printed '^renamed p/accepted/second.c: compared with accepted/first.c$'
printed '^FAIL p/accepted/second.c: instructions: \+1[0-9]{2}\.'
printed 'explain p accepted/first.c@[0-9a-f]+ accepted/second.c '
commit 'Renamed, and slower'
exits 0 headroom history p --filter .c
printed 'Renamed, and slower +p/accepted/second.c +instructions +2\.[0-9]+×'
printed '^Note: Earlier names of p/accepted/second.c: p/accepted/first.c until '

# Neither the cache nor the scratch folder is ignored, and one answer is kept in the cache.
new_repository cached
doubling p
put p/tests/2.in 5
working $accepted/a.c '#define WORK 10'
put $accepted/a.sh "read -r n; echo \$((2 * n))"
commit 'Begin'
mkdir scratch
for cache in .cache cache p/cache; do
  for _ in first second; do
    exits 0 env XDG_CACHE_HOME="$PWD/$cache" TMPDIR="$PWD/scratch" headroom regress --problem . --base HEAD --no-time
    printed '^The working tree is the same as its base'
    printed '^PASS .* \(2 unchanged\)'
  done
  [ $cache = p/cache ] || printed '^Not run again: 2 unchanged rows'
  exits 0 env XDG_CACHE_HOME="$PWD/$cache" headroom history p
  rm -r $cache
done

# A filter that must work and does not, as Git LFS without its server. A header needs another one.
new_repository filtered
git config filter.far.clean cat
git config filter.far.smudge "echo %f >>'$SCRATCH/fetched'; false"
git config filter.far.required true
git config filter.near.clean 'tr 1 @'
git config filter.near.smudge 'tr @ 1'
put .gitattributes '*.in filter=far\n*.bin filter=far\n*.h filter=near'
doubling p
put large.bin 'Not a test by its name.'
put $accepted/work.h '#define WORK 10'
working $accepted/a.c '#include "work.h"'
commit 'Begin'
doubling p 30000
against_head 0
printed '^p/accepted/a.c +ok +unchanged'
lacks "$SCRATCH/fetched" '\.in$'
left_no_scratch
