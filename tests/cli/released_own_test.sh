#!/bin/sh
# The released commands on a user's own problem: their flags, exit codes, JSON and files.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
[ "$SANITIZED" = 0 ] || skip 'the own_* tests cover these commands under the sanitizers'

exits 0 headroom init started
saw_files init started
exits 2 headroom init started
exits 0 headroom list started --json
saw_values init 'problems\[started\]\.(limits\..*|impls\[.*\]\.name|shapes\[.*\]\.name)'
exits 0 headroom judge started accepted/merge_sort.c --input started/tests/example.in

small_problem sum
put sum/headroom.yaml 'time_limit: 5\nn: 40'
counting sum/generators/rising
summing sum/solutions/wrong_answer/off 's += n > 3'
summing sum/solutions/run_time_error/quits 'exit 3'
summing sum/solutions/unfiled
put sum/tests/stray.txt ''
before=$(fingerprint sum)

exits 0 headroom list sum --json
saw_keys list
saw_values list 'problems\[sum\]\.(limits\..*|tests\[\]|(impls|shapes)\[.*\]\.(name|available))'
exits 2 headroom list nowhere

exits 0 headroom gen sum rising --n 3 --seed 7
saw gen "$(xargs <"$OUT")"
exits 0 headroom gen sum rising
saw gen "$(digest <"$OUT")"
exits 0 headroom gen sum --all --out all
saw gen --all "$(cd all && echo ./* | digest)" "$(cat all/* | digest)"
exits 2 headroom gen sum falling

# verified NAME STATUS ARGUMENT...
verified() {
  name=$1 code=$2
  shift 2
  exits "$code" headroom verify "$@" --json
  saw_keys verify
  saw_values "$name" 'problem|passed|tests|limits\..*|solutions\[.*\]\.(expected|verdict|as_expected)'
}
verified verify 0 sum
saw_values verify 'solutions\[wrong_answer/off\]\.test'
sum_test short/a
verified 'verify --tests' 1 sum --tests short --time-limit 4 --memory-limit 100M
exits 2 headroom verify nowhere/

# judged NAME STATUS ARGUMENT...
judged() {
  name=$1 code=$2
  shift 2
  exits "$code" headroom judge sum "$@" --json
  saw_keys judge
  saw_values "$name" 'verdict|limits\..*|failure(\.(input|n|expected|actual|status))?'
}
put five.in '5\n1 1 1 1 1'
put five.ans 6
judged judge 0 accepted/sum --verbose
exits 0 headroom judge sum accepted/sum --case rising --json # a ladder that is sure to have an N
saw_keys judge
judged 'judge --out' 1 wrong_answer/off --out failures --shrink 5
saw_files judge failures
judged 'judge RE' 1 sum/solutions/run_time_error/quits
judged 'judge --input' 1 wrong_answer/off --input five.in
judged 'judge --answer' 0 wrong_answer/off --input five.in --answer five.ans
judged 'judge --case test' 0 wrong_answer/off --case 1.in --speed 2 --memory-limit 1G
judged 'judge --case shape' 1 wrong_answer/off --case rising
judged 'judge --answers-only' 0 unfiled --case rising --answers-only
put mistaken/a.in '1\n1'
put mistaken/a.ans 2
judged 'judge --tests' 1 unfiled --tests mistaken
exits 2 headroom judge sum unfiled --case nothing
exits 2 headroom judge sum nothing.c

exits 0 headroom bench --problem sum --quick --json
saw_keys results
saw_values bench 'format|quick|filter|limits\..*|problems\[sum\]\.(n|reference|impls\[.*\]\.expected)'
saw_values bench 'verdicts\[.*\]\.verdict|rows\[accepted/sum\]\.(kind|status)'
cmp "$OUT" headroom-results/results.json || fail '--json differs from results.json'
saw_files bench headroom-results
[ "$(fingerprint sum)" = "$before" ] || fail "the problem's folder was written to"
summing sum/solutions/accepted/wrong 's++'
exits 1 headroom bench --problem sum --filter accepted/ --time-limit 4 --memory-limit 100M --out study --json
saw_keys results
saw_values 'bench --filter' 'quick|filter|limits\..*|verdicts\[.*\]\.verdict'
lacks study/results.csv unfiled

small_problem slow
put slow/headroom.yaml 'time_limit: 0.1'
summing slow/solutions/time_limit_exceeded/endless 'while (1) {}'
verified 'verify TLE' 0 slow
exits 0 headroom limit slow --json
saw_keys limit
saw_values limit 'safe|(slowest_accepted|fastest_rejected)\.name|solutions\[.*\]\.accept|limits\..*'
exits 1 headroom limit sum --accept accepted/sum --reject unfiled --accept-margin 100 --reject-margin 100 \
  --speed 2 --time-limit 4 --memory-limit 100M --json
saw_keys limit
saw_values 'limit --accept' 'safe|(slowest_accepted|fastest_rejected)\.name|solutions\[.*\]\.accept|limits\..*'

# It builds only with all three of the flags, and with both definitions.
small_problem built
summing_in_c built/solutions/accepted/a.c 's += BY_COMPILER + BY_FLAGS + FIRST + SECOND + ONLINE_JUDGE - 5;'
put compiler '#!/bin/sh\nexec cc -DBY_COMPILER "$@"'
chmod +x compiler
set -- --compiler "$PWD/compiler" --flags '-O0 -DBY_FLAGS' --define FIRST --define SECOND
verified 'verify CE' 1 built
verified 'verify --define' 0 built "$@"
exits 0 headroom judge built accepted/a.c "$@"
exits 0 headroom bench --problem built --quick --filter a.c "$@"
exits 1 headroom limit built --accept accepted/a.c --reject accepted/sum --accept-margin 1000 "$@" --json
saw_values 'limit --define' 'slowest_accepted\.(name|verdict)'
exits 3 headroom race built accepted/a.c accepted/sum --seconds 0.000001 "$@"

# A peak within 256 KiB of the limit.
rm built/solutions/accepted/sum
summing_in_c built/solutions/accepted/a.c
exits 0 headroom verify built --json
peak=$(sed -n 's/^ *"peak_kib": \([0-9]*\),/\1/p' "$OUT")
exits 3 headroom verify built --memory-limit $((peak + 128)) --json
saw_values 'verify BORDERLINE' 'solutions\[.*\]\.verdict'
still_holds own.txt
