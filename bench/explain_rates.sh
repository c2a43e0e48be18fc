#!/bin/bash
# usage: [CASES=tests/explain] bench/explain_rates.sh HEADROOM [PATTERN]
# How often `explain` names the right cause and line of the edits in that folder, and how long it
# takes with nothing cached. Exits 1 if a cause is wrong.
set -euo pipefail
headroom=$(realpath "${1:?usage: bench/explain_rates.sh HEADROOM [PATTERN]}")
cases=$(realpath "${CASES:-$(dirname "$0")/../tests/explain}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C
cd "$scratch"

field() { sed -n "s/^  \"$1\": \"\\{0,1\\}\\([a-z_0-9.]*\\).*/\\1/p" "$scratch/reply"; }

# An edit of a Python program is a case for each of the two runtimes.
list_cases() {
  grep -v '^#' "$cases/cases.txt" | awk -F ' [|] ' '
    $2 ~ /\.py$/ { print "cpython-" $0; print "pypy-" $0; next }
    $2 ~ /\.java$/ { print "java-" $0; next }
    { print }'
}

declare -A totals=([right]=0 [unclear]=0 [wrong]=0)
while IFS= read -r line; do
  IFS=$'\t' read -r -a fields <<<"${line// | /$'\t'}"
  name=${fields[0]} file=${fields[1]} causes=${fields[2]}
  problem=$scratch/$name edited=edited.${file##*.}
  mkdir -p "$problem/tests" "$problem/solutions/accepted"
  awk 'BEGIN { print 100000; for (i = 0; i < 100000; i++) print 1 + (x = (x * 48271 + 1) % 2147483647) % 1000000000 }' \
    >"$problem/tests/random.in"
  [[ $name != cpython-* ]] || echo 'languages: {pypy: {extensions: []}}' >"$problem/headroom.yaml"
  cp "$cases/$file" "$problem/solutions/accepted"
  source=$(cat "$cases/$file")
  for ((i = 3; i < ${#fields[@]}; i += 2)); do
    source=${source/"${fields[i]}"/"${fields[i + 1]}"}
  done
  printf '%s\n' "$source" >"$problem/$edited"

  started=$EPOCHREALTIME
  XDG_CACHE_HOME=$problem.cache "$headroom" explain "$problem" "accepted/$file" "$problem/$edited" --json \
    >"$scratch/reply" 2>"$scratch/errors" </dev/null || [ $? = 3 ] || { cat "$scratch/reply" "$scratch/errors" && exit 2; }
  seconds=$(awk -v started="$started" -v ended="$EPOCHREALTIME" 'BEGIN { printf "%.1f", ended - started }')
  cause=$(field cause)
  result=wrong
  [ "$cause" != unclear ] && { [ "$cause" != null ] || [ "$causes" = none ]; } || result=unclear
  [[ " $causes " != *" ${cause/null/none} "* ]] || result=right
  totals[$result]=$((totals[$result] + 1))
  changed=$(diff "$cases/$file" "$problem/$edited" | sed -n 's/^[0-9,]*c\([0-9]*\).*/\1/p' || true)
  found=$(sed -n 's/^ *"line": \([0-9]*\),/\1/p' "$scratch/reply" | head -n 3 | grep -cxF "$changed" || true)
  printf '%-22s %-8s %-12s %5.2f times  edited lines among the first three: %s  %5s s\n' \
    "$name" "$result" "$cause" "$(field ratio)" "$found" "$seconds"
  [ "$result" = right ] || grep '"answer"' "$scratch/reply"
done < <(list_cases | grep -E "${2:-.}")
echo "${totals[right]} right, ${totals[unclear]} unclear, ${totals[wrong]} wrong"
[ "${totals[wrong]}" = 0 ]
