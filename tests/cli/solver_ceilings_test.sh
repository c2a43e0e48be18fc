#!/bin/sh
# Past the statement a solver answers with a note; past a ceiling it refuses before it allocates.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

given() { echo "$1" >input; }
# notes PROBLEM ANSWER PATTERN
notes() {
  for reader in $AVAILABLE_READERS; do
    exits 0 "$1" --reader "$reader" input
    printed_only "$2"
    complained_once "^$1: note: input: line [0-9]+: $3"
  done
}
rejects() {
  for reader in $AVAILABLE_READERS; do
    refuses "^$1: input: $2" "$1" --reader "$reader" input
  done
}

given '2 1001 2002 0' && notes saksije 1001 "k = 1001 is outside the statement's bounds, 0 to 1000"
given '3 1 0 1000000 0' && notes tva 1000000 'value = 0 is outside'
given '1 9999999 5' && notes tva 5 'P = 9999999 is outside'
given '8 0 1000000000 0 1000000000 0 1000000000 0 1000000000'
notes profit 3000000000 'the answer, 3000000000, breaks'
{ echo 2001 && seq 2001; } >input && notes profit 0 'N = 2001 is outside'

given '3 2 1 2 4' && rejects saksije 'line 1: found amounts that sum to 7, expected n\*k = 6'
given '3 2 1 2 2' && rejects saksije 'line 1: found amounts that sum to 5, expected n\*k = 6'
given '5 0 1000000000 1000000000 1000000000 1000000000 294967296'
rejects saksije 'line 1: found amounts that sum to 4294967296, expected n\*k = 0'
given '101 1000000000' && rejects saksije 'line 1: found n\*k = 101000000000, expected at most'
given '4 1 5 3 6' && iconv -t UTF-16LE input >wide && mv wide input
rejects profit 'line 1: .*UTF-16 without a byte-order mark'

# An implementation with a lower ceiling names one that can serve.
headroom-probe list | awk '$1 == "kernel" && $4 == 1 && $6 != 0 { print $2, $3, $6 }' >ceilings
holds ceilings .
while read -r problem impl ceiling; do
  headroom gen "$problem" random --n $((ceiling + 1)) >input
  refuses "expected at most $ceiling for $impl; --impl [^ ]+ can serve" "$problem" --impl "$impl" input
  exits 0 "$problem" --impl "$(sed 's/.*--impl \([^ ]*\) can serve/\1/' "$ERR")" input
  answer=$(cat "$OUT")
  exits 0 "$problem" input
  printed_only "$answer"
done <ceilings

# Sanitizers reserve terabytes of address space, so they go without the cap.
in_64_mb() {
  if [ "$SANITIZED" = 1 ]; then "$@"; else prlimit --as=64000000 "$@"; fi
}
# endless CHARACTER COMMAND...: follows the file `start` with that character for ever.
endless() {
  character=$1
  shift
  { cat start && tr '\0' "$character" </dev/zero; } 2>/dev/null | in_64_mb "$@"
}

for problem in $PROBLEMS; do
  headroom gen "$problem" random --n 100 | head -n 1 >start
  given '1000000000000000000 1'
  headroom gen "$problem" random --n 100 >huge && truncate -s $((1024 * 1024 * 1024 + 1)) huge
  for reader in $AVAILABLE_READERS; do
    set -- "$problem" --reader "$reader"
    refuses "found '1000000000000000000', expected .* to [0-9]+\$" in_64_mb "$@" input
    refuses 'line 2: .*longer than 64 characters' endless 7 "$@" -
    refuses 'huge: found more than 1 GiB' in_64_mb "$@" huge
  done
  refuses 'longer than 64 characters' endless 0 "$problem" -
  refuses 'binary data' in_64_mb "$problem" /dev/zero
done

if [ "$SANITIZED" = 0 ]; then
  echo 4 >start
  refuses 'standard input: found more than 1 GiB' endless ' ' profit -
  { echo 10000000 && seq 10; } >input
  refuses 'ran out of memory for N = 10000000' prlimit --as=16000000 profit input
fi
