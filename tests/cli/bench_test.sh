#!/bin/sh
# What a study writes, and that it times only right answers.
# shellcheck source=study_harness.sh
. "$(dirname "$0")/study_harness.sh"

out="my 'results' 100%"
exits 0 env BENCHMARK_FILTER=nothing BENCHMARK_LIST_TESTS=true \
  headroom bench --quick --filter profit/heap --time-limit 5 --memory-limit 999999 --out "$out"
printed '^heap +AC [0-9.]+'
printed 'quick run'
printed 'Figures: my'
complained 'running the solutions of profit'
holds "$out/results.json" '"format": 1,'
for kind in program floor wall kernel; do
  holds "$out/results.json" "\"kind\": \"$kind\".*\"ms\": \[[0-9.e-]+, [0-9.e-]+, [0-9.e-]+\]"
done
lacks "$out/results.json" "$SCRATCH|$BIN|\"$(uname -n)\"|\"impl\": \"pava\", .*\"status\""
for kind in program kernel; do
  holds "$out/results.json" "\"kind\": \"$kind\".*\"pass\": \[0, 1, 2\], \"round\": \[0, 1, 2\]"
done
holds "$out/REPORT.md" 'quick run'
holds "$out/REPORT.md" '[0-9] ms†'
lacks "$out/REPORT.md" '× \([0-9.]+ to [0-9.]+\) \|'
left_no_scratch

exits 0 headroom report "$out/results.json" --out again
cmp "$out/REPORT.md" again/REPORT.md || fail 'report gave another text than bench'

# A second run leaves none of the first's figures, and all of the user's.
echo mine >again/plots/mine.svg
[ -f again/plots/profit-ladder.svg ] || fail 'there was no figure to leave'
exits 0 headroom bench --quick --filter tva/fenwick+buffered --time-limit 5 --out again
ls again/plots >figures
holds figures '^tva-'
holds figures '^mine.svg$'
lacks figures profit

mkdir -p checkout/plots
exits 1 cmake -DROOT=checkout "-DSTUDY=$out" -P "$ROOT/cmake/publish.cmake"
complained 'quick or partial'

exits 2 headroom bench --filter no-such-pair --out unused
complained 'occurs in no'
[ ! -e unused ] || fail 'a refused run made its folder'

# Missing a limit is a finding.
exits 0 small_study headroom --time-limit 5 --memory-limit 10 --out tight
printed 'MLE'

copy_programs
stand_in own/profit <<'SCRIPT'
echo 12345
SCRIPT
exits 1 small_study own/headroom --time-limit 5 --out wrong
complained "FAIL: profit heap\+buffered, wrong answer.*printed '12345'"
printed 'WA'
lacks wrong/results.json '"kind": "(program|wall)".*"ms"'
holds wrong/REPORT.md 'Failed:.*wrong answer'

stand_in own/profit <<'SCRIPT'
kill -KILL $$
SCRIPT
exits 1 small_study own/headroom --time-limit 5 --out killed
complained 'crashed.*signal 9'

# Far past the limit: stopped, not retried with other readers, and its answer still checked.
exits 0 headroom bench --quick --filter tva/quadratic --time-limit 0.01 --out slow
holds slow/results.json '"quadratic".*"status": "stopped".*"checked_n": 3000'
holds slow/results.json '"quadratic", "reader": "scanf".*"status": "not-retried"'
holds slow/REPORT.md 'more than 50.0 ms; checked at N = 3,000'

# A benchmark that fails in process is reported, and the others keep their times.
copy_programs
stand_in own/headroom-micro <<SCRIPT
case "\$*" in *profit/dp-table*) exit 1 ;; esac
exec "$BIN/headroom-micro" "\$@"
SCRIPT
exits 1 env HEADROOM_CPU=baseline own/headroom bench --quick --filter profit/dp --time-limit 5 --out partly
holds partly/results.json '"kernel", "problem": "profit", "impl": "dp-table".*"status": "wrong"'
holds partly/results.json '"kernel", "problem": "profit", "impl": "dp",.*"status": "ok", "ms"'
holds partly/results.json '"reader": "avx2".*"status": "skipped"'

exits 0 headroom-micro --benchmark_filter=kernel/profit/heap/500$ --benchmark_min_time=0.001
printed '^kernel/profit/heap/500 '
exits 2 headroom-micro --benchmark_filter=nothing
left_no_scratch
