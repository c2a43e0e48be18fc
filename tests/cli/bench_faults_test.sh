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

exits 2 env PATH=/nowhere "$BIN/headroom" bench --quick --out results
complained 'hyperfine could not be started'
untouched

# A gnuplot that fails only once the measuring is done.
stand_in tools/gnuplot <<SCRIPT
[ "\$1" = --version ] || ! grep -q heading "\$2" || exit 1
exec '$(command -v gnuplot)' "\$@"
SCRIPT
exits 2 with_tools
untouched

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
