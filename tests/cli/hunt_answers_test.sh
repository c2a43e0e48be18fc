#!/bin/sh
# hunt: whose answer is believed, and when it may say that a solution holds. The valid inputs are
# few, so each search ends by itself and no check waits for the clock.
# shellcheck source=own_problem.sh disable=SC2016 # the scripts expand these
. "$(dirname "$0")/own_problem.sh"

# The answer is the input, which is 1, 2 or 3. solution NAME [WHAT IT PRINTS FOR 3]
new_problem() {
  rm -rf p headroom-finds
  put p/tests/1.in 1
  put p/tests/1.ans 1
  put p/validator.sh 'read -r n && case $n in [123]) ;; *) exit 1 ;; esac'
}
solution() { put "p/solutions/accepted/$1.sh" "# $1\nread -r n\n[ \$n != 3 ] || n=${2:-3}\necho \$n"; }
saved() { [ "$(cat headroom-finds/*)" = "$(printf '%b' "$1")" ] || fail "it saved: $(tail headroom-finds/*)"; }

# The reference is first by name, and two others outvote it.
new_problem
solution a 7
solution b
solution c
exits 1 headroom hunt p
printed '^accepted/a.sh +WA .*headroom-finds/a-1.in$'
printed "accepted/a.sh prints '7'; accepted/b.sh and accepted/c.sh print '3'"
printed '^1 broken, 2 held, 0 not hunted$'
printed 'The inputs are exhausted'
saved '3\n3'
exits 1 headroom hunt p accepted/a.sh
exits 0 headroom hunt p accepted/b.sh
printed '^Note: Not every accepted solution is right on headroom-finds/a-3.in'

# So too where it gave a test its answer.
put p/tests/3.in 3
exits 1 headroom hunt p --json
[ "$(grep -o '"outcome": "[a-z]*"' "$OUT" | xargs)" = 'outcome: broken outcome: held outcome: held' ] || fail 'the wrong ones are blamed'
printed '"how": "the test 3.in"'

# Two that share the reference's fault do not hide it from the others.
rm -r p/tests/3.in headroom-finds
solution a2 7
solution d
exits 1 headroom hunt p accepted/a2.sh
saved '3\n3'

# Of two, neither is believed. A copy is no second opinion.
new_problem
solution a 7
solution b
cp p/solutions/accepted/a.sh p/solutions/accepted/copy.sh
exits 1 headroom hunt p
printed '^0 broken, 3 disputed, 0 held'
saved 3

# A named reference has the benefit of the doubt, and no more.
rm -r p/solutions/accepted/copy.sh headroom-finds
put p/headroom.yaml 'reference: accepted/a.sh'
exits 1 headroom hunt p
printed '^accepted/a.sh +undecided'
printed '^accepted/b.sh gets WA, unless the wrong one is accepted/a.sh'
saved 3
rm -r headroom-finds
solution c
exits 1 headroom hunt p accepted/a.sh
saved 3

# One that is wrong on the tests has no say.
new_problem
solution a
solution b
put p/solutions/accepted/c.sh 'echo 9'
exits 0 headroom hunt p accepted/a.sh

# With nobody to compare, it says so.
new_problem
solution a 7
exits 3 headroom hunt p
printed 'Its answers were not checked'

# A checker that needs no answer is enough, and it outweighs a majority.
put p/checker.sh 'cmp -s "$1" "$2"'
exits 1 headroom hunt p
printed '^accepted/a.sh gets WA: it was rejected by the checker'
saved 3
rm -r headroom-finds
solution b 7
solution c
exits 1 headroom hunt p
printed '^2 broken, 1 held'
saved '3\n3'
rm -r p/solutions/accepted/[ab].sh
exits 0 headroom hunt p

# As testlib's do, this checker fails on a wrong answer of the jury's.
new_problem
solution a 7
put p/checker.sh 'cmp -s "$1" "$3" || exit 3\ncmp -s "$2" "$3"'
exits 2 headroom hunt p
printed 'cannot be judged'
saved 3
rm -r headroom-finds
solution b
exits 1 headroom hunt p accepted/a.sh
saved '3\n3'

# The more the better: the checker fails when an output beats the jury's answer.
new_problem
solution a 2
solution b 2
solution c
put p/checker.sh '[ "$(cat "$2")" -le "$(cat "$3")" ] || exit 3\ncmp -s "$2" "$3"'
exits 1 headroom hunt p accepted/a.sh
saved '3\n3'

# What does not build is neither broken nor a pass, and the others go on without it.
new_problem
put p/solutions/accepted/a.c 'not C'
solution b
solution c
exits 3 headroom hunt p
printed '^0 broken, 2 held, 1 not hunted$'

# Few inputs show nothing, unless they are all that there are.
rm p/solutions/accepted/a.c
put p/tests/1.in 'a long word that the validator wants'
put p/tests/1.ans 'a long word that the validator wants'
put p/validator.sh "cmp -s - '$PWD/p/tests/1.in'"
put p/solutions/accepted/b.sh cat
put p/solutions/accepted/c.sh 'cat -'
exits 3 headroom hunt p accepted/b.sh --seconds 1
printed 'too few to show anything'

# Nor do many, from a generator that ignores its seed.
rm p/validator.sh
put p/generators/count.sh 'seq "$1"'
exits 3 headroom hunt p accepted/b.sh --seconds 1
printed '^Note: Every generator repeats itself.*: count.$'
left_no_scratch
