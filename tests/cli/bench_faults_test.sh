#!/bin/sh
# Whatever goes wrong in a study, the message is clear and the earlier results stay whole.
# shellcheck source=study_harness.sh
. "$(dirname "$0")/study_harness.sh"

exits 0 small_study headroom --time-limit 5 --out results
fingerprint results >before

untouched() {
  fingerprint results | cmp -s - before || fail 'the earlier results changed'
  [ ! -e results/.headroom-staging ] || fail 'the staging folder was left'
  left_no_scratch
}

with_tools() { (PATH="$PWD/tools:$PATH" && small_study headroom --time-limit 5 --out results); }

for tool in hyperfine gnuplot; do
  real=$(command -v $tool)
  for body in 'echo broken >&2; exit 1' 'exit 0' "[ \"\$1\" != --version ] || exec '$real' --version"; do
    echo "$body" | stand_in tools/$tool
    exits 2 with_tools
    complained "^headroom: $tool "
    complained "apt-get install $tool"
    untouched
  done
  rm tools/$tool
done

echo 'echo hyperfine 1.12.0' | stand_in tools/hyperfine
exits 2 with_tools
complained 'hyperfine 1.12.0 is too old'
rm tools/hyperfine

exits 2 env PATH=/nowhere "$BIN/headroom" bench --quick --out results
complained 'hyperfine could not be started'
untouched

# A gnuplot that fails only once the measuring is done.
stand_in tools/gnuplot <<SCRIPT
[ "\$1" = --version ] || ! grep -q heading "\$2" || exit 1
exec '$(command -v gnuplot)' "\$@"
SCRIPT
exits 2 with_tools
complained 'the measurements are kept'
finish=$(sed -n 's/^  \(.*headroom report .*\)/\1/p' "$ERR")
cp -R results earlier
mv results/unreported-*.json .
untouched

# The command that it printed makes the folder the new run's, and a first run keeps its results too.
cp unreported-*.json results/
exits 0 sh -c "$finish"
cmp unreported-*.json results/results.json || fail 'the kept results did not take their place'
exits 0 headroom report unreported-*.json --out expected
cmp expected/REPORT.md results/REPORT.md || fail 'the report is not that of the kept results'
rm -r results
exits 2 with_tools
complained 'headroom report results/results.json'
exits 0 headroom report results
rm -r results
mv earlier results
rm results/unreported-*.json

# A limit on file size stands in for a full disk.
with_little_space() { (ulimit -f "$1" && small_study headroom --time-limit 5 --out results); }
for blocks in 16 30; do
  exits 2 with_little_space $blocks
  complained 'cannot write .*(too large|space)'
  untouched
done

exits 2 small_study headroom --out before/inside
complained 'cannot make the folder'

if [ "$(id -u)" -ne 0 ]; then
  chmod a-w results
  exits 2 small_study headroom --out results
  complained 'cannot write in results'
  chmod u+w results
  untouched
fi

# This solver waits, so that the run is sure to be midway.
copy_programs
stand_in own/profit <<SCRIPT
echo \$\$ >'$PWD/solver.pid'
exec sleep 60
SCRIPT
for signal in INT:130 TERM:143; do
  rm -f solver.pid
  own/headroom bench --quick --problem profit --time-limit 5 --out results 2>interrupted &
  study=$!
  until [ -s solver.pid ]; do
    kill -0 "$study" || fail 'the study ended before its first solver ran'
    sleep 0.05
  done
  exits 2 small_study headroom --out results
  complained 'another run is writing'
  kill -"${signal%:*}" "$study"
  exits "${signal#*:}" wait "$study"
  holds interrupted 'interrupted; earlier results are unchanged'
  ! kill -0 "$(cat solver.pid)" 2>/dev/null || fail 'the solver outlived the study'
  untouched
done

# A run that is killed outright leaves its scratch folder to the next, which spares any other.
rm -f solver.pid
own/headroom bench --quick --problem profit --time-limit 5 --out killed 2>/dev/null &
study=$!
until [ -s solver.pid ]; do
  kill -0 "$study" || fail 'the study ended before its first solver ran'
  sleep 0.05
done
in_use=$(ls -d "$TMPDIR"/headroom-*)
mkdir "$TMPDIR/headroom-master"
exits 0 headroom gen profit --all --out tests
[ -d "$in_use" ] || fail 'the scratch folder of a living run was taken'
kill -KILL "$study"
exits 137 wait "$study"
[ -d "$in_use" ] || fail 'there was nothing to reclaim'
exits 0 headroom gen profit --all --out tests
rmdir "$TMPDIR/headroom-master" || fail "a folder of the user's was taken for scratch"
left_no_scratch
