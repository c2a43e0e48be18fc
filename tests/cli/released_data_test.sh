#!/bin/sh
# The released generators' bytes, the probe's replies to a released gate, and the released results.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
export HEADROOM_CPU=baseline

headroom-probe list >listing
holds listing '^protocol 2$'
awk '$1 == "reader" { print $1, $2, $3 } $1 == "kernel" { print $1, $2, $3, $4, $5, $6 }
     $1 == "problem" { print $1, $2, $3, $4, $5 }' listing >>"$SEEN"

for problem in saksije profit tva; do
  for shape in $(awk -v name=$problem '$1 == "problem" && $2 == name { print $6 }' listing | tr , ' '); do
    saw gen $problem "$shape" "$(headroom gen $problem "$shape" | digest)" \
      "$(headroom gen $problem "$shape" --n 7 --seed 2 | digest)"
  done
  exits 0 headroom gen $problem --all --out $problem
  for tests in 'example-*' 'edge-*' 'small-*' medium-random max-random; do
    # shellcheck disable=SC2086 # a pattern
    saw gen $problem --all "$tests" "$(cat $problem/*-$tests.in $problem/*-$tests.out | digest)"
  done

  exits 0 headroom-probe gen $problem random 3 5 small
  saw raw $problem "$(od -An -tu4 small.raw | xargs)"
  exits 0 headroom-probe gen $problem random 1500 2 large
  saw text $problem "$(digest <large.in)"
  for request in "kernel $problem - 1 small.raw large.raw" "--spin 9 kernel $problem - 2 large.in" \
    "reader $problem - 1 small.in large.in" "--stall 9 reader $problem swar 2 large.in"; do
    # shellcheck disable=SC2086 # several words
    exits 0 headroom-probe $request
    printed '^cpu_ns [1-9][0-9]*$'
    saw probe "$request:" "$(grep '^answer ' "$OUT" | xargs)"
  done
  exits 0 headroom-probe check $problem -
done
exits 2 headroom-probe kernel tva nothing 1 small.raw
grep -qa probe_measured "$BIN/headroom-probe" || fail 'valgrind could not find probe_measured'

# Every row keeps its names, its status, its samples and its counts.
exits 0 headroom report "$RELEASED/results.json" --out report
saw rows "$(wc -l <report/results.csv)" "$(cut -d , -f 1-9,12-17 report/results.csv | digest)"
find report/plots -name '*.svg' | sed 's/^/figure /' >>"$SEEN"
holds report/REPORT.md '.stream\+buffered. is 8.03× \(7.89 to 8.28\) as fast as .stream\+scanf.'
holds report/REPORT.md 'simd-avx512\+avx512 \| AC \|.* 3.19 ms \| 6.4% \| 772 KiB'

# opens RELEASE NAME: a later release's file. Its samples show in the median and its interval.
opens() {
  name=$1-$2
  exits 0 headroom report "$RELEASED/$1/$2.json" --out "$name" --with-results
  cmp "$RELEASED/$1/$2.json" "$name/results.json" || fail "--with-results changed $2.json"
  cut -d , -f 1-17 "$name/results.csv" >rows
  cut -d , -f 1 rows | sort -u | while read -r kind; do
    saw "$name $kind: $(awk -F , -v kind="$kind" '$1 == kind { rows++; samples += $8 }
      END { print rows, "rows,", samples, "samples," }' rows)" "$(grep "^$kind," rows | digest)"
  done
  rm -rf "$name/impl" # the listings are those of the program that draws
  saw_files "$name" "$name"
}
opens 19d4110 results
opens 19d4110 own-results
opens e5c4d0c own-results
exits 0 headroom compare "$RELEASED/19d4110/own-results.json" 19d4110-own-results --json
saw_values compare 'rows\[.*\]\.ratio'
still_holds data.txt
[ -z "${RECORD:-}" ] || exit 0

# What those files are too old to hold is made from their rows.
for release in 19d4110 e5c4d0c; do
  holds $release-own-results/REPORT.md 'A safe time limit is from 9[57]\.[05] ms'
  holds $release-own-results/REPORT.md "hold neither the package's own margins"
done
