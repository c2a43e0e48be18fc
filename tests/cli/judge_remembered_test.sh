#!/bin/sh
# What judge learns after the tests is remembered whole, and never after an edit that could change it.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

recalled() { lacks "$ERR" 'explaining the verdict'; }
made_anew() { complained 'explaining the verdict'; }
saved() { [ "$(xargs <"$(sed -n 's/^Saved as \(.*\)\. To .*/\1/p' "$OUT")")" = "$1" ] || fail "not saved: $1"; }

# rungs COUNT REMEMBERED: of the ladder, in the JSON that was printed.
rungs() {
  "$BIN/../tests/json_values" <"$OUT" | grep '^\.ladder.*\.remembered' >marks
  [ "$(grep -c "= $2" marks)/$(wc -l <marks)" = "$1/$1" ] || fail "expected $1 times $2: $(cat marks)"
}

small_problem p
put p/headroom.yaml 'time_limit: 9\nmemory_limit: 500M'
put p/tests/2.in '6\n40 90 17 90 52 33'
put p/tests/2.ans 322
put extra.txt 0
summing p/solutions/accepted/other "getline more <\"$PWD/extra.txt\"; s += more"

# A ladder's times are all remembered or all new, whichever of its programs has changed.
summing mine 's += 0'
exits 0 headroom judge p mine --json
rungs 3 false
exits 0 headroom judge p mine --json
rungs 3 true
printed '^  "remembered": true'
exits 0 headroom judge p mine
recalled
printed '^ +[123] +accepted/other +AC +[0-9.,]+ m?s\* '
printed '^\* marks a time that is remembered'
put extra.txt 1
exits 0 headroom judge p mine --json
rungs 3 false
grep -q '"verdict": "WA"' "$OUT" || fail "accepted/other is still ranked as right"
put extra.txt 0
summing p/solutions/accepted/third 's *= 1'
exits 0 headroom judge p mine --json
rungs 4 false
exits 0 headroom judge p mine --fresh
made_anew
lacks "$OUT" '\*'
rm p/solutions/accepted/other p/solutions/accepted/third

# validating LEAST: no value may be below that.
validating() {
  put p/validator "#!$(command -v awk) -f\nNR == 1 { n = \$1; ok = NF == 1 && n ~ /^[1-9][0-9]*\$/ }
NR == 2 { ok = ok && NF == n; for (i = 1; i <= NF; i++) ok = ok && \$i >= $1 }\nEND { exit !(ok && NR == 2) }"
}

# It is wrong from N = 4. Only on that N, which no test has, does it read a file.
validating 5
put spared.txt 0
summing wrong "if (n == 4) getline spared <\"$PWD/spared.txt\"; s += n >= 4 && !spared"
shrinks_to() {
  exits 1 headroom judge p wrong --shrink 300
  printed '^Failing input, the smallest that was found'
  saved "$1"
}
shrinks_to '4 5 5 5 5'
shrinks_to '4 5 5 5 5'
recalled
printed '^Expected: 20$'
printed '^Actual: +21$'
validating 7
shrinks_to '4 7 7 7 7'
put spared.txt 1
shrinks_to '5 7 7 7 7 7'
exits 1 headroom judge p wrong --shrink 299
made_anew

# Without a validator, the smallest comes from a generator.
rm p/validator
put p/headroom.yaml 'time_limit: 9\nmemory_limit: 500M\nn: 6'
put p/generators/same "#!/bin/sh\necho \"\$1\"\nyes 2 | head -n \"\$1\""
by_generator() {
  exits 1 headroom judge p wrong --shrink 300 --case 2.in
  saved "$1"
}
by_generator '5 2 2 2 2 2'
by_generator '5 2 2 2 2 2'
recalled
put p/generators/same "#!/bin/sh\necho \"\$1\"\nyes 3 | head -n \"\$1\""
by_generator '5 3 3 3 3 3'
rm -r p/generators

# Nothing starts a second time: not the reference, nor a generator that refuses a small N.
sum_test q/tests/1
put q/headroom.yaml 'time_limit: 9\nn: 4'
put q/generators/few "#!/bin/sh\necho few >>$PWD/log\n[ \$1 -gt 2 ] && echo \$1 && seq \$1"
summing q/solutions/accepted/sum "print \"sum\" >>\"$PWD/log\""
exits 0 headroom judge q mine
holds log few
holds log sum
started=$(wc -l <log)
exits 0 headroom judge q mine
[ "$(wc -l <log)" = "$started" ] || fail "it started again: $(tail -n +"$((started + 1))" log | xargs)"

# An overrun says that it is remembered, and its remedy must still pass.
summing_in_c hog.c 'volatile char *m = malloc(90 << 20); for (x = 0; x < 90 << 20; x += 4096) m[x] = 1;'
overruns() { exits 1 headroom judge p hog.c --memory-limit 40M "$@"; }
overruns
printed "^The problem's first solution that passes: accepted/sum"
lacks "$OUT" 'What follows'
overruns
recalled
printed '^What follows is remembered'
printed "^The problem's first solution that passes: accepted/sum .* m?s\\* and"
overruns --json
printed '^    "remembered": true'
summing p/solutions/accepted/sum 's++'
overruns
printed '^No other solution of the problem passes'
left_no_scratch
