#!/bin/sh
# The solvers' command line, and the cap on the instruction set.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

listed() { echo "$1" | paste -s -d , - | sed 's/,/, /g'; }

for problem in $PROBLEMS; do
  impls=$(names implementations "$problem")
  headroom gen "$problem" random --n 1000 >input
  exits 0 "$problem" --help
  printed "^usage: $problem "
  printed "^example: .*$problem"
  printed "$(listed "$impls")\$"
  refuses "unknown implementation 'best'; choose from $(listed "$impls")\$" "$problem" --impl best input
  refuses "unknown reader 'best'; choose from $(listed "$READERS")\$" "$problem" --reader best input
  refuses 'fast' "$problem" --fast input
  refuses 'impl' "$problem" input --impl
  refuses 'found 2 files, expected one' "$problem" input input
  refuses "HEADROOM_CPU is 'sse', expected baseline, avx2 or avx512" env HEADROOM_CPU=sse "$problem" input

  exits 0 "$problem" --reader scanf input
  answer=$(cat "$OUT")
  for level in baseline avx2 avx512; do
    exits 0 env HEADROOM_CPU=$level "$problem" input
    printed_only "$answer"
  done

  # A path that is asked for by name never falls back.
  for level in baseline avx2; do
    HEADROOM_CPU=$level headroom-probe list | awk -v problem="$problem" '
      $1 == "reader" && $3 == 0 { print "--reader", $2 }
      $1 == "kernel" && $2 == problem && $4 == 0 { print "--impl", $3 }' >ruled-out
    holds ruled-out '^--reader avx512$'
    while read -r option name; do
      refuses "'$name' needs avx(2|512), which (HEADROOM_CPU rules out|this CPU lacks)" \
        env HEADROOM_CPU=$level "$problem" "$option" "$name" input
    done <ruled-out
  done
done
