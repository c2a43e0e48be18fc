#!/bin/sh
# The released gate and history on a user's own problem: their flags, exit codes, JSON and files.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"
[ "$SANITIZED" = 0 ] || skip 'own_study_test covers it under the sanitizers'

# gated NAME STATUS OPTION...
gated() {
  name=$1 code=$2
  shift 2
  exits "$code" headroom regress --problem contest/sum --json "$@"
  saw_keys regress
  saw_values "$name" 'format|passed|same_as_base|timed.*|rows\[[^]]*\]\.(result|reason)|rows\[.*\.c\]\.unchanged'
}

# stepping NAME STEPS: a solution that takes that many more steps for each value.
stepping() { summing_in_c "contest/sum/solutions/accepted/$1" "for (x = 0; x < $2 * n; x++) s += 0;"; }

git init -q
small_problem contest/sum
put contest/sum/headroom.yaml 'time_limit: 5\nn: 200'
counting contest/sum/generators/rising
stepping a.c 1
summing contest/sum/solutions/accepted/gone
summing contest/sum/solutions/wrong_answer/off 's++'
commit first
exits 2 headroom regress --problem contest/sum
exits 2 headroom regress --problem contest/sum --base nowhere
gated --base 0 --base HEAD --no-time --time-limit 4 --memory-limit 100M
saw_values --base 'limits\..*'
saw_files regress .git/regress-results
cmp "$OUT" .git/regress-results/regress.json || fail '--json differs from regress.json'

put contest/sum/.regress-base 'The first base.'
commit base
stepping a.c 300
rm contest/sum/solutions/accepted/gone
put contest/sum/solutions/accepted/fresh "#!/bin/sh\nread -r _\nfor x in \$(cat); do total=\$((total + x)); done\necho \$total"
gated slower 1 --no-time --out "$SCRATCH/out"
saw_values slower 'rows\[.*\]\.findings\[instructions\]\.check'
saw_files 'regress --out' "$SCRATCH/out"
printed "\"base\": \"$(git rev-parse --short=12 HEAD)"
echo 'accept sum/accepted/a.c: a reason' >>contest/sum/.regress-base
gated accepted 0 --no-time --filter a.c
lacks "$OUT" '"row": "sum/accepted/sum"'

# From here on the base is at the top of the repository.
git mv contest/sum/.regress-base .
put .regress-base 'A second base.'
commit 'Move the base'
stepping a.c 1
gated faster 0 --no-time --filter a.c
saw_values faster 'rows\[.*\]\.gains\[instructions\]\.check'
commit 'Faster'
exits 0 headroom history contest/sum --filter a.c --since HEAD~1 --json --out "$SCRATCH/history"
saw_keys history
saw_values history 'problem|commits|rows\[.*\]\.row'
saw_files history "$SCRATCH/history"
git reset -q --hard HEAD~1

# A script is only timed.
summing contest/sum/solutions/accepted/sum 'for (i = 0; i < 3000 * n; i++) x += i'
gated --time-uncounted 1 --time-uncounted --filter accepted/sum
saw_values --time-uncounted 'rows\[.*\]\.findings\[time\]\.check'
git checkout -q .

# It is wrong only with all three of the flags.
summing_in_c contest/sum/solutions/accepted/a.c '#if BY_COMPILER && BY_FLAGS && DEFINED
s++;
#endif'
put "$SCRATCH/compiler" '#!/bin/sh\nexec cc -DBY_COMPILER "$@"'
chmod +x "$SCRATCH/compiler"
gated wrong 1 --filter a.c --compiler "$SCRATCH/compiler" --flags '-static -DBY_FLAGS' --define DEFINED
saw_values wrong 'rows\[.*\]\.findings\[answer\]\.check'
echo 'not C' >contest/sum/solutions/accepted/a.c
exits 2 headroom regress --problem contest/sum
still_holds own-gate.txt
