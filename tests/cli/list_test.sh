#!/bin/sh
# `headroom list`, as text and as JSON, against the tables that the probe walks.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

for level in baseline avx2 avx512; do
  export HEADROOM_CPU=$level
  exits 0 headroom list --json
  tr -d ' \n' <"$OUT" >json
  holds json '^\{"readers":\[\{"name":.*\],"problems":\[\{"name":.*"impls":\[.*"shapes":\[\{"name":'
  exits 0 headroom list
  headroom-probe list | awk '$1 == "reader" { print $2, $3 } $1 == "kernel" { print $3, $4 }' >rungs
  holds rungs '^scanf 1$'
  while read -r name available; do
    if [ "$available" = 1 ]; then
      holds json "\\{\"name\":\"$name\",\"available\":true"
      printed "  $name  "
    else
      holds json "\\{\"name\":\"$name\",\"available\":false"
      printed "  $name  .*\\(unavailable: needs "
    fi
  done <rungs
  [ "$(grep -c '(default)$' "$OUT")" -eq $(($(echo "$PROBLEMS" | wc -l) + 1)) ] ||
    fail "expected one default reader, and one default for each problem"
done

for problem in $PROBLEMS; do
  [ "$(names shapes "$problem" | wc -l)" -ge 6 ] || fail "$problem has fewer than six shapes"
  for shape in $(names shapes "$problem"); do
    holds json "\\{\"name\":\"$shape\",\"breaks_promise\":"
  done
done
exits 2 headroom list extra
complained "unknown problem 'extra'"
