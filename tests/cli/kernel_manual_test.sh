#!/bin/sh
# The kernels of docs/contestant.md, as they are printed there, with an installed copy of headroom.
# shellcheck source=kernels.sh
. "$(dirname "$0")/kernels.sh"
command -v python3 >/dev/null || skip 'its generator needs python3'

exits 0 cmake --install "$BIN/.." --prefix "$SCRATCH/installed"
PATH=$SCRATCH/installed/bin:$PATH

# Each file's first line is a comment with its path.
mkdir -p distinct/generators distinct/kernels
awk '/^```/ { path = ""; first = 1; next } first && $2 ~ /^distinct\// { path = $2 } { first = 0 } path { print >path }' \
  "$ROOT/docs/contestant.md"
# A file here that has a kernel's name is none of the problem's kernels.
put search.c 'int main(void) { return 0; }'
exits 0 sh -c "$(grep '^headroom race distinct' "$ROOT/docs/contestant.md")"
printed '^search.c wins up to N = [0-9,]+, and hash.cpp from N = '
holds distinct-race/race.svg 'hash\.cpp'
