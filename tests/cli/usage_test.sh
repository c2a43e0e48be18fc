#!/bin/sh
# What all programs and subcommands share: --version, --help, and the answer to a wrong word.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

exits 0 headroom --version
printed '^headroom [0-9]+\.[0-9]+\.[0-9]+$'
version=$(cut -d ' ' -f 2 "$OUT")
for program in "$BIN"/*; do
  exits 0 "$program" --version
  printed "^${program##*/} .*$version"
done

exits 2 headroom
complained '^usage: headroom COMMAND'
exits 0 headroom --help
commands=$(sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' "$OUT" | grep .)
for command in $commands; do
  exits 0 headroom "$command" --help
  printed "^usage: headroom $command"
  printed "^example: .*headroom $command"
  was_silent
  refuses "$command does not take --nonsense" headroom "$command" --nonsense
  refuses "unknown command 'nonsense'; choose from (.*, )?$command(,|\$)" headroom nonsense
done

for problem in $PROBLEMS; do
  among="unknown problem 'soil'; choose from (.*, )?$problem(,|\$)"
  refuses "$among" headroom gen soil random
  refuses "$among" headroom validate soil input
  refuses "$among" headroom verify soil
  last_shape=$(names shapes "$problem" | tail -n 1)
  refuses "unknown shape 'round'; choose from random, .*$last_shape\$" headroom gen "$problem" round
done
refuses "HEADROOM_CPU is 'sse'" env HEADROOM_CPU=sse headroom list
