#!/bin/sh
# `headroom validate` on bounds, promises and lists of files. program_forms_test has the layouts.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

# breaks PROBLEM TEXT PATTERN
breaks() {
  printf '%b' "$2" >bad.in
  exits 1 headroom validate "$1" bad.in
  printed "^FAIL: bad.in: $3"
  lacks "$OUT" '^ok'
}
breaks saksije '1 1001\n1001\n' "line 1: k = 1001 is outside the statement's bounds, 0 to 1000"
breaks saksije '2 2\n1 2\n' 'line 2: found amounts that sum to 3, expected n\*k = 4'
breaks tva '1 1000001\n1\n' 'line 1: P = 1000001 is outside'
breaks tva '2 1\n1 0\n' 'line 2: value = 0 is outside'
breaks tva '2 1\r\n1\r\n100001\r\n' 'line 3: value = 100001 is outside'
printed '^note: bad.in: line 1: a CR or CRLF line end'
breaks profit "2001\n$(seq 2001)\n" 'line 1: N = 2001 is outside'

# Answers of 2^31 - 1 and 2^31: two levelled pairs of 10^9, and a third of what remains.
printf '%s\n' 8 0 1000000000 0 1000000000 0 1000000000 852516353 1000000000 >good.in
exits 0 profit good.in
answer=$(cat "$OUT")
exits 0 headroom validate profit good.in
printed_only 'ok: good.in'
breaks profit "$(sed s/852516353/852516352/ good.in)\n" '.*the answer, 2147483648, breaks'
[ "$answer" = 2147483647 ] || fail "the largest promised answer is $answer"

exits 1 headroom validate profit bad.in good.in
printed '^ok: good.in$'
mkdir folder
exits 2 headroom validate profit missing.in folder bad.in good.in
complained 'cannot read missing.in: No such file'
complained 'cannot read folder: Is a directory'
printed '^ok: good.in$'
exits 0 sh -c 'headroom gen tva rising --n 9 | headroom validate tva -'
printed_only 'ok: -'
exits 2 headroom validate profit
complained 'too few arguments'
