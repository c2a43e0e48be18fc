#!/bin/sh
# Exit status 0 means that everything was checked, and held.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

small_problem p
counted_test p/tests/2 4
counted_test p/tests/3 5
absent='languages:\n  absent: {extensions: [.abs], run: "not-installed {main}"}'

# Only a solution of which something is expected must run.
put p/headroom.yaml "$absent"
put p/solutions/unfiled.abs ''
exits 0 headroom verify p
put p/solutions/time_limit_exceeded/slow.abs ''
exits 3 headroom verify p --json
printed '"passed": false'
exits 3 headroom limit p
printed 'slow.abs is skipped'
exits 0 headroom bench --problem p --quick --out study
holds study/REPORT.md 'That is unconfirmed, because time[^ ]*slow.abs did not run'
rm -r p/solutions/time_limit_exceeded
put p/generators/shape.abs ''
exits 3 headroom verify p
printed '^Unconfirmed: the inputs of p, because a generator could not run'
rm -r p/generators

# shellcheck disable=SC2016 # the validator's own variable
put p/validator.sh 'read -r n; [ "$n" -lt 5 ]'
exits 1 headroom verify p
printed '^FAIL: invalid input 3.in'
put p/validator.sh 'not-installed'
exits 3 headroom verify p
printed 'validator.sh is skipped: it exited with status 127'

# A suspended program counts as one that hangs, without the wait.
put p/validator.sh "echo >>'$SCRATCH/calls'; kill -STOP \$\$"
exits 3 headroom verify p
[ "$(wc -l <"$SCRATCH/calls")" -eq 1 ] || fail 'a validator that hangs was run again'
rm p/validator.sh

pointer='version https://git-lfs.github.com/spec/v1\r\noid sha256:0123\r\nsize 7\r'
put elsewhere/1.in "$pointer"
refused 'elsewhere/1.in is a Git LFS pointer' verify p --tests elsewhere
refused 'elsewhere/1.in is a Git LFS pointer' judge p accepted/sum --input elsewhere/1.in
for file in 3.ans 2.in; do
  put p/tests/$file "$pointer"
  refused "tests/$file is a Git LFS pointer.*git lfs pull" verify p
done
left_no_scratch
