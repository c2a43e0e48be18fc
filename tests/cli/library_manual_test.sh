#!/bin/sh
# The example of docs/library.md, as it is printed there.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

# block LANGUAGE NUMBER: one of the page's blocks of code.
block() {
  awk -v fence="\`\`\`$1" -v wanted="$2" '/^```/ { inside = !inside; shown = inside && $0 == fence && ++seen == wanted; next } shown' \
    "$ROOT/docs/library.md"
}

mkdir -p library headroom/build
ln -s "$BIN" headroom/build/bin
cd library
exits 0 sh -ec "$(block sh 1)"
printed '^1 as expected, 0 not'
exits 1 sh -ec "$(block sh 2)"
shown=$(block '' 1 | grep '^FAIL') || fail 'the page shows no failure'
grep -qF "$shown" "$OUT" || fail 'the output is not as the page shows it'

block yaml 1 | grep -q '^ *lfs: true' || fail 'the workflow does not fetch the tests that Git LFS keeps'
git switch -q --detach main
git merge -q --no-ff -m 'As a pull request is checked out' simpler
exits 1 sh -ec "$(block yaml 1 | sed -n 's/^ *run: \(.*headroom regress.*\)\${{ matrix.shard }}.4/\11\/1/p')"
cd ..
GITHUB_STEP_SUMMARY=posted sh -ec "$(block yaml 1 | sed -n 's/^ *run: \(cat .*\)/\1/p')"
holds posted '^## Regression gate: FAIL'
