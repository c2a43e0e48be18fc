#!/bin/sh
# Which of a contest's problems are ready: the same answer from verify and bench, in each form.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

problem() {
  small_problem "c/$1"
  put "c/$1/headroom.yaml" 'time_limit: 20'
  put "c/$1/validator.sh" '#!/bin/sh\ngrep -qx 3'
}
for name in fine 'odd <b>' invalid lonely unchecked broken foreign; do problem "$name"; done
summing 'c/odd <b>/solutions/accepted/off' 's++'
counted_test c/invalid/tests/2 2
mv c/lonely/solutions/accepted/sum c/lonely/solutions/sum
rm c/unchecked/validator.sh
put c/broken/headroom.yaml 'time_limit: soon'
put c/foreign/validator.sh '#!/bin/sh\nexit 127'

says_which_are_ready() {
  printed '^Ready: 1 of 7 problems$'
  printed '^fine +ready *$'
  printed '^odd <b> +not ready +off is WA, expected AC$'
  printed '^invalid +not ready +1 invalid input$'
  printed '^lonely +not ready +no solution is filed as accepted$'
  printed "^broken +not ready +headroom.yaml: line 1: time_limit is 'soon'"
  printed '^unchecked +unconfirmed +no input validator$'
  printed '^foreign +unconfirmed +1 validator did not run$'
  [ "$(grep -m 1 '<h2' "$1/index.html")" = '<h2 id="ready--1-of-7-problems">Ready: 1 of 7 problems</h2>' ] ||
    fail 'the page does not begin with the answer'
  holds "$1/index.html" '>odd &lt;b&gt;</a> <strong>not ready:</strong> <a href="#odd--lt-b-gt-">off is WA'
  holds "$1/index.html" '<h2 id="odd--lt-b-gt-">'
  holds "$1/index.html" "accepted/off is WA, expected AC: on 1.in it printed .7., expected 6"
  lacks "$1/index.html" '<b>'
}
exits 2 headroom verify c --table --out table
says_which_are_ready table
exits 2 headroom bench c --out study
says_which_are_ready study
holds study/REPORT.md '^- Ready: \[fine\]\(./fine/index.html\)$'

exits 1 headroom verify c/fine c/invalid --json
tr -d ' \n' <"$OUT" >reply
holds reply '"readiness":\[\{"name":"fine","ready":true,"state":"ready","obstacles":\[\]\}'
holds reply '"ready":false,"state":"notready","obstacles":\[\{"kind":"invalid_input","fault":true,"summary":"1invalidinput","details":\["2.in:'

# What was left out is not ready.
problem second
for option in '--filter sum' '--test 1.in' '--shard 1/2'; do
  # shellcheck disable=SC2086 # two words
  exits 0 headroom verify c/fine c/second $option
  printed "^fine +unconfirmed +only a run with ${option% *}\$"
done
exits 0 headroom bench c/fine c/second --quick --out quick
printed '^Ready: 0 of 2 problems$'
printed '^fine +unconfirmed +only a run with --quick$'
exits 0 headroom bench c/fine c/second --quick --filter fine/ --out filtered
printed '^second +unconfirmed +left out by --filter$'

# Any time at all misses a margin as large as this.
put c/tight/problem.yaml 'limits: {time_multiplier: 10000000}'
put c/tight/.timelimit 20
sum_test c/tight/data/secret/1
summing c/tight/submissions/accepted/sum
exits 0 headroom verify c/fine c/tight
printed '^tight +not ready +time limit tight for sum; no input validator$'
left_no_scratch
