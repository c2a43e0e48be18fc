#!/bin/sh
# Released commands, flags, exit codes, verdict words, JSON keys, CSV columns and variables.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"

for command in init list gen validate verify bench report compare regress judge race limit export explain hunt history; do
  exits 0 headroom $command --help
  sed -nE "s/^  (--[a-z-]+)( [A-Z])?.*/flag $command \1\2/p" "$OUT" | sed 's/ [A-Z]$/ VALUE/' >>"$SEEN"
done
for program in "$BIN"/*; do
  saw program "${program##*/}"
done

exits 0 headroom list --json
saw_keys list
headroom-probe list | awk '$1 == "reader" { print $1, $2 } $1 == "kernel" { print $1, $2, $3 }' >>"$SEEN"

mkdir tests
printf '4\n1\n5\n3\n6\n' >tests/a.in
echo 3 >tests/a.out
exits 1 headroom verify profit --tests tests --json
saw_keys verify

exits 0 headroom bench --quick --filter profit/heap+buffered --time-limit 5 --out study --json
saw_keys results
cmp "$OUT" study/results.json || fail '--json differs from results.json'
(cd study && find . -maxdepth 1 | sed 's/^/study writes /') >>"$SEEN"
head -n 1 study/results.csv | tr , '\n' | awk '{ print "column", NR, $0 }' >>"$SEEN"

old=$ROOT/tests/data/results-format-1.json
sed 's/\[8.5, 9.0, 9.5\]/[85, 90, 95]/' "$old" >slower.json
exits 0 headroom compare "$old" slower.json --json
saw_keys compare
(cd headroom-comparison && find . -maxdepth 1 | sed 's/^/compare writes /') >>"$SEEN"

# judged VERDICT STATUS FILE OPTION...
judged() {
  verdict=$1 code=$2
  shift 2
  case " $* " in *' --time-limit '*) ;; *) set -- "$@" --time-limit 2 ;; esac
  case " $* " in *' --memory-limit '*) ;; *) set -- "$@" --memory-limit 200000 ;; esac
  exits "$code" headroom judge profit --shrink 0.1 --json "$@"
  printed "^  \"verdict\": \"$verdict\""
  saw_keys judge
}
solutions=$ROOT/tests/solutions/profit
echo 'exit 3' >fails.sh
echo 'not C' >broken.c
judged AC 0 "$solutions/rising_only.c" --input tests/a.in
peak=$(sed -n 's/^  "peak_kib": \([0-9]*\),/\1/p' "$OUT")
[ "$SANITIZED" = 1 ] ||
  judged BORDERLINE 3 "$solutions/rising_only.c" --input tests/a.in --memory-limit $((peak + 128))
judged TLE 1 "$solutions/rising_only.c" --input tests/a.in --time-limit 0.2 --speed 10000
judged MLE 1 "$solutions/full_table.c" --memory-limit "$([ "$SANITIZED" = 1 ] && echo 32000 || echo 6000)"
judged WA 1 "$solutions/rising_only.c" --input tests/a.in --tests tests
judged RE 1 fails.sh --input tests/a.in
judged CE 1 broken.c

exits 0 headroom limit profit --accept heap --reject dp --accept-margin 1 --reject-margin 1 \
  --memory-limit 1000000 --json
saw_keys limit
exits 1 headroom limit profit --accept heap --reject dp --accept-margin 200 --memory-limit 1000000 --json
saw_keys limit
still_holds commands.txt

exits 0 env HEADROOM_CPU=baseline headroom list
printed 'avx2 .*unavailable'
exits 2 env TMPDIR="$PWD/nowhere" headroom verify profit
complained "$PWD/nowhere"
on_terminal="headroom bench --quick --filter profit/heap+buffered --time-limit 5 --memory-limit 999999"
exits 0 env -u NO_COLOR script -qec "$on_terminal" /dev/null </dev/null
printed '\[32mAC'
exits 0 env NO_COLOR=1 script -qec "$on_terminal" /dev/null </dev/null
lacks "$OUT" '\[32m'
holds headroom-results/results.json '"format": 1'
