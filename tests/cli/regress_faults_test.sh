#!/bin/sh
# The gate never goes green by accident: each of these exits 2, with the remedy.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"

# fake_tool NAME SCRIPT: a folder for PATH that holds it.
fake_tool() {
  mkdir -p "$SCRATCH/fake"
  printf '#!/bin/sh\n%s\n' "$2" >"$SCRATCH/fake/$1"
  chmod +x "$SCRATCH/fake/$1"
}

gate 2
complained 'run it in a checkout'
gate 2 --trials 5
complained '--trials needs --self-test'

copy_bare_checkout
toy_problem sum plain
mv .git ../history
gate 2
complained 'needs a git clone'
mv ../history .git

mv .regress-base ..
echo 'not C' >>impl/sum/plain.c
commit 'Begin, broken'
gate 2
complained 'there is no base'
complained 'name a base with --base REF'
gate 2 --base '--output=oops; touch oops'
complained "'--output=oops; touch oops' is not a commit"

mv ../.regress-base .
toy_problem sum plain
commit 'Mend it'
gate 2 --base HEAD~1
complained 'the base [0-9a-f]+ does not build'
complained 'Name a sound commit with --base REF'

git clone -q --depth 1 "file://$PWD" ../shallow
(cd ../shallow && gate 2)
complained 'git fetch --unshallow'

printf 'A note.\r\naccept sum/plain\r\n' >.regress-base
gate 2
complained "line 2: expected 'accept ROW, ROW: REASON'"
git checkout -q .regress-base

mkdir "$SCRATCH/only-git"
ln -s "$(command -v git)" "$SCRATCH/only-git"
exits 2 env PATH="$SCRATCH/only-git" "$BIN/headroom" regress
complained 'apt-get install valgrind'

mkdir held
exits 2 flock held headroom regress --out held
complained 'another run is writing'

# From here on, a run that fails must leave earlier results as they are.
echo '## Regression gate: earlier' >held/summary.md
export LDFLAGS=-s
toy_kernel sum plain 'sum += 0;'
gate 2 --no-time --out held
complained 'valgrind counted 0 instructions for sum/plain'
unset LDFLAGS

# In each of these the tool sends the signal itself, so that it comes midway on any machine.
valgrind=$(command -v valgrind)
PATH="$SCRATCH/fake:$PATH"
fake_tool valgrind "case \$* in *' kernel '*) kill -KILL \$\$ ;; esac; exec '$valgrind' \"\$@\""
gate 2 --no-time --out held
complained 'killed by signal 9'

fake_tool cmake "echo \$\$ >>'$SCRATCH/children'; kill -INT \$PPID; exec sleep 60"
gate 130 --out held
complained 'interrupted; earlier results are unchanged'
while read -r child; do
  ! kill -0 "$child" 2>/dev/null || fail "child $child outlived the gate"
done <"$SCRATCH/children"
[ "$(ls -A held)" = summary.md ] || fail "the output folder holds: $(ls -A held)"
holds held/summary.md ' earlier$'
