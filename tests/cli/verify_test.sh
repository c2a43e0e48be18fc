#!/bin/sh
# `headroom verify` on folders of tests, and on solvers that are wrong on purpose.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"
export HEADROOM_CPU=baseline

mkdir -p empty 'my tests/saksije' 'my tests/tva'
refuses 'empty holds no tests' headroom verify saksije --tests empty
refuses 'empty has no subfolder named after a problem' headroom verify --tests empty
refuses 'missing' headroom verify saksije --tests missing

folder='my tests/saksije'
echo '6 4 5 6 2 1 7 3' >"$folder/a.in"
exits 0 headroom verify saksije --tests "$folder"
printed '^Note: These have no answer file, so the reference solution answers them: a.in'
for text in '' eight '8 8' 8.0; do
  echo "$text" >"$folder/a.ok"
  refuses 'a.ok: expected one whole number' headroom verify saksije --tests "$folder"
done
echo 9 >"$folder/a.ok"
exits 1 headroom verify saksije --tests "$folder" --memory-limit 1G
printed "^FAIL: array\\+scanf is WA: on a.in it printed '8', expected 9"
printed '^0 passed, [1-9][0-9]* failed'

echo 8 >"$folder/a.ok"
echo 'not a test' >"$folder/._a.in"
echo '5 2 1 101 2 3 100' >'my tests/tva/B.IN'
echo -95 >'my tests/tva/B.ANS'
exits 0 headroom verify --tests 'my tests'
printed '^tva +segtree +[1-9][0-9]* +0 '
printed '^saksije +simd-avx2 +0 +0 +[1-9]'
lacks "$OUT" '^profit'
exits 0 headroom verify saksije --tests 'my tests' --json
printed '"failures": *\[\]'

# headroom runs the solvers that lie beside it. substitute CODE makes one run that first.
mkdir copy
cp "$BIN/headroom" "$BIN/headroom-launch" copy
substitute() {
  printf '#!/bin/sh\n%s\nexec "%s/saksije" "$@"\n' "$1" "$BIN" >copy/saksije
  chmod +x copy/saksije
}
exits 2 copy/headroom verify saksije --tests "$folder"
complained 'saksije, which belongs beside headroom'

# misbehaves CODE PATTERN: one pair does this, and only that pair fails.
misbehaves() {
  substitute "case \"\$*\" in *stream*mmap*) $1 ;; esac"
  exits 1 copy/headroom verify saksije --tests "$folder" --time-limit 5 --memory-limit 1G
  printed "^FAIL: stream\\+mmap is (WA|RE): on a.in it $2"
  printed ' passed, 1 failed'
}
misbehaves 'echo 7; exit' "printed '7', expected 8"
misbehaves 'echo 8; exit 3' '.*status 3'
misbehaves 'echo 8; kill -KILL $$' '.*signal'
misbehaves 'echo 8' 'printed'
misbehaves exit "printed '', expected 8"

# Right on the example and wrong at full size, where only the built-in shapes can catch it.
substitute 'echo 8; exit'
exits 1 copy/headroom verify saksije --time-limit 5 --memory-limit 1G
printed '^FAIL: array\+scanf is WA: on [a-z-]+ it printed .8., expected'
lacks "$OUT" 'on statement'

# A solver that is wrong fails, even where it is too slow for a judge to read its answer.
exits 1 copy/headroom verify saksije --time-limit 0.00001 --json
printed '"verdict": "(TLE|MLE)"'
printed '"saksije array\+scanf on random: printed .8., expected'
left_no_scratch
