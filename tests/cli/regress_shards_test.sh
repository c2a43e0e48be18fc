#!/bin/sh
# Shards cover each row once, and each builds and runs only its own solutions.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

accepted=p/solutions/accepted
new_repository sharded
doubling p
for name in a b c gone; do
  working $accepted/$name.c '#define WORK 10' "work(n); fclose(fopen(\"$SCRATCH/ran-$name\", \"w\"));"
done
commit 'Begin'
rm $accepted/gone.c
sed -i 's/WORK 10/WORK 30/' $accepted/b.c

: >"$SCRATCH/rows"
statuses=''
for shard in 1 2 3; do
  rm -f "$SCRATCH"/ran-*
  last_command="shard $shard" status=0
  headroom regress --problem p --base HEAD --no-time --shard $shard/3 --jobs $shard >"$OUT" 2>"$ERR" || status=$?
  statuses=$statuses$status
  printed '^Left to other shards: [23] of 4 rows'
  awk '$1 ~ /^p\/accepted/ { print $1, $2 }' "$OUT" >>"$SCRATCH/rows"
  set -- "$SCRATCH"/ran-*
  [ $# = 1 ] || fail "more than its own solution ran: $*"
  printed "^p/accepted/${1##*-}.c "
done
rows=$(sed 's|p/accepted/||' "$SCRATCH/rows" | LC_ALL=C sort | xargs)
[ "$rows" = 'a.c ok b.c FAIL c.c ok gone.c removed' ] || fail "the shards had these rows: $rows"
case $statuses in 100 | 010 | 001) ;; *) fail "the shards' exit statuses were $statuses" ;; esac

# A shard with no row passes, unless no other has one either.
empty=0
for shard in 1 2; do
  against_head 0 --filter a.c --shard $shard/2
  ! grep -q '^PASS .*: no rows in this shard$' "$OUT" || empty=$((empty + 1))
done
[ $empty = 1 ] || fail "$empty of two shards lacked the one row"
against_head 2 --filter nothing --shard 1/2
complained 'occurs in no row'
against_head 2 --shard 3/2
refused 'cannot be used with --self-test' regress --problem p --self-test --shard 1/2
left_no_scratch
