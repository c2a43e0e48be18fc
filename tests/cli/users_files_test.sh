#!/bin/sh
# headroom replaces or deletes only what it wrote, and says so before it measures.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# Each run of the solution leaves a line in $SCRATCH/runs.
sum_test p/tests/1
summing p/solutions/accepted/sum "print 1 >>\"$SCRATCH/runs\""
summing p/solutions/accepted/other 's += 0'
git init -q p
git -C p add .
git -C p -c user.name=test -c user.email=test@example.org commit -qm 'Add the problem'
mkdir contest
cp -R p contest/a
cp -R p contest/b

# keeps NAME COMMAND...: with a file of the user's as out/NAME, it refuses before any run.
keeps() {
  name=$1
  shift
  rm -rf out "$SCRATCH/runs"
  put "out/$name" mine
  before=$(cksum "out/$name")
  refused "will not replace out/$name, which headroom did not write" "$@" --out out
  [ "$(cksum "out/$name")" = "$before" ] || fail "out/$name was changed"
  [ ! -e "$SCRATCH/runs" ] || fail 'it measured first'
}

exits 0 headroom bench --problem p --quick --out study
for file in $(cd study && find ./* -type f | cut -c3-); do
  keeps "$file" bench --problem p --quick
  keeps "$file" report study/results.json --with-results
done
keeps index.html bench --problem contest --quick
keeps b/results.csv bench --problem contest --quick
keeps impl/tva/fenwick.c bench --problem tva --quick
for file in index.html HISTORY.md history.json plots/p-accepted-sum.svg; do keeps $file history p; done
for file in index.html HUNT.md hunt.json plots/times.svg; do keeps $file hunt p; done
for file in index.html EXPLANATION.md explain.json plots/time.svg; do keeps $file explain p accepted/sum; done
for file in race.svg race.json; do keeps $file race p accepted/sum accepted/other; done
for file in summary.md regress.json; do keeps $file regress --problem p --base HEAD; done
keeps index.html compare study study

# A file that was edited is the user's from then on, and a link is never followed.
cp -R study edited
echo 'My notes' >>edited/REPORT.md
refused 'edited/REPORT.md, which was changed after headroom wrote it' report edited/results.json
complained 'If only an earlier release .* delete edited/.headroom-files'
holds edited/REPORT.md 'My notes'
mkdir linked
ln -s ../study/index.html linked/index.html
refused 'linked/index.html, which headroom did not write' report study/results.json --out linked

# Its own folder is written again, also without the list, as earlier releases left it. A figure of
# the earlier report goes only if it is headroom's.
exits 0 headroom report "$ROOT/tests/data/released/results.json" --with-results --out released
for list in kept removed; do
  rm -rf again
  cp -R released again
  [ $list = kept ] || rm again/.headroom-files
  exits 0 headroom report again/results.json
  [ $list = kept ] || rm again/.headroom-files
  put again/plots/thesis.svg mine
  put again/plots/headlines.svg 'drawn again by hand'
  exits 0 headroom bench --problem p --quick --out again
  holds again/REPORT.md '^# p: '
  holds again/plots/thesis.svg mine
  holds again/plots/headlines.svg 'by hand'
  [ ! -e again/plots/tva-limits.svg ] || fail 'a figure of the earlier study stayed'
done

# Tests that are written out again may only be the same.
exits 0 headroom gen p --all --out written
rm written/.headroom-files
exits 0 headroom gen p --all --out written
answer=$(echo written/*.out)
put "$answer" 7
refused "will not replace $answer" gen p --all --out written

# Failing inputs are numbered, and one that is saved already is not saved again.
counted_test p/tests/2 4
summing first/main 'if (n == 3) s++'
summing second/main 'if (n == 4) s++'
put main.failure-2.ans mine
exits 1 headroom judge p first/main
exits 1 headroom judge p second/main
printed 'main.failure-3.in'
exits 1 headroom judge p first/main
printed 'main.failure.in'
cmp p/tests/1.in main.failure.in
cmp p/tests/2.in main.failure-3.in
holds main.failure-2.ans mine
[ "$(echo ./*.in)" = './main.failure-3.in ./main.failure.in' ] || fail "saved: $(echo ./*.in)"
left_no_scratch
