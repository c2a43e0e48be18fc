#!/bin/sh
# The other commands, on a problem that is interactive and has two passes.
# shellcheck source=dialogues.sh
. "$(dirname "$0")/dialogues.sh"
# shellcheck source=regress_scratch.sh
. "$ROOT/tests/cli/regress_scratch.sh"

mkdir repository
cd repository
git init -q
put p/headroom.yaml 'time_limit: 0.1\nn: 300\npasses: 2'
put p/tests/1.in 5
# The second pass is short.
interactor p/interactor.c 0 1 '' 'fputs("2\n", fopen(argv[2], "w"));'
in_c p/generators/plain.c 'puts(argv[1]);'
in_c p/validator.c 'return scanf("%ld", &x) != 1 || x < 1 || x > 300;'
s=p/solutions
work() { echo "for (volatile long turn = 0; turn < $1; turn++) {}"; }
doubling $s/accepted/quick.c
doubling $s/accepted/slow.c "$(work 40000)"
doubling $s/time_limit_exceeded/stuck.c 'while (x == 200) {}'
commit first

exits 0 headroom race p accepted/slow.c accepted/quick.c --shape plain
printed '^accepted/quick.c wins'
exits 0 headroom explain p accepted/slow.c accepted/quick.c --shape plain --json
printed '"cause": "work"'
printed '"line": 8'
exits 0 headroom limit p
exits 0 headroom bench --problem p --quick --out ../study
printed 'Wall times are left out: hyperfine cannot run a problem that is interactive and multi-pass'
lacks ../study/results.json '"kind": "wall"'

doubling $s/accepted/quick.c "$(work 4000)"
exits 1 headroom regress --problem p --base HEAD --no-time --filter quick
printed '^FAIL p/accepted/quick.c: instructions'
commit slower
exits 0 headroom history p --filter quick
printed 'slower +p/accepted/quick.c +instructions +[0-9.]+×'

# Wrong only if the dialogue ends after 7 numbers, which no test does.
doubling $s/accepted/quick.c 'static int count; count++; argc = count;' 'return argc == 7;'
exits 1 headroom hunt p accepted/quick.c --seconds 20 --out ../finds
printed '^accepted/quick.c gets RE'
[ "$(cat ../finds/*quick*.in)" = 7 ] || fail 'not the input on which it fails'
doubling $s/accepted/quick.c 'static int count; count++; argc = count;' 'if (argc == 7) puts("more");'
interactor p/interactor.c 0 1 '' 'fputs("2\n", fopen(argv[2], "w")); if (scanf(" %c", (char *)&x) == 1) return 1;'
exits 1 headroom hunt p accepted/quick.c --seconds 20 --out ../refusals
printed '^accepted/quick.c gets WA.*rejected by the interactor'
[ "$(cat ../refusals/*quick*.in)" = 7 ] || fail 'not the input on which it is refused'
cd ..
left_no_scratch
