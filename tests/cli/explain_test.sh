#!/bin/sh
# explain, on differences that are many times any noise. bench/explain_rates.sh has the close ones.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

new_repository 'a problem'
doubling p
working p/solutions/accepted/a.c '#define WORK 10\n// </pre><script>`'
commit 'Begin'

# edited NAME STATEMENTS: they are line 8 of a copy of a.c.
edited() { working "$1" '#define WORK 10\n// </pre><script>`' "work(n); $2"; }

# explained CAUSE FILE
explained() {
  exits 0 headroom explain p accepted/a.c "$2" --json --out ../page
  printed "\"slower\": \"$2\""
  printed "^  \"cause\": \"$1\""
  [ "$(sed -n 's/^ *"line": \(.*\),/\1/p' "$OUT" | head -n 1)" = 8 ] || fail 'line 8 is not the first'
}

edited calls.c 'for (int i = 0; i < 30000; i++) write(1, " ", 1); /* 1000000007 1000000007 1000000007 1000000007 1000000007 */'
explained writing calls.c
holds ../page/EXPLANATION.md ' 1000000007 \.\.\.'
printed '"system_calls": 300[0-9]{2},'
lacks ../page/index.html '<script>'
holds ../page/index.html 'data-line="8".*work\(n\); for \(int i = 0; i &lt; 30000.*<small>[0-9]+% of the difference'
holds ../page/EXPLANATION.md '^ +[0-9]+% +8 +work\(n\); for '
holds ../page/EXPLANATION.md '^    a\.c:8  work\(n\); printf'
holds ../page/EXPLANATION.md '^    calls\.c:8  work\(n\); for '
exits 0 xmllint --noout ../page/plots/time.svg

# The gate suggests a command that works.
edited p/solutions/accepted/a.c 'for (volatile int i = 0; i < 9000000; i++) {}'
against_head 1
exits 0 sh -c "$(sed -n 's/^To see why: //p' "$OUT")"
printed '^accepted/a.c takes [0-9.]+ times as long as accepted/a.c@[0-9a-f]{12} .* at line 8, in .main.: it does more work'
git checkout -q .

cp p/solutions/accepted/a.c copy.c
exits 3 headroom explain p accepted/a.c copy.c --json
printed '^  "slower": null'
printed '^  "cause": null'

edited long.c 'work(20 * n);'
exits 0 headroom explain p long.c
printed '^long.c takes .* on 1.in. That is [0-9]+% start-up, [0-9]+% reading, [0-9]+% computing.* is at line 6, in .work.\.$'

edited wrong.c 'n++;'
exits 1 headroom explain p accepted/a.c wrong.c --out ../failed
printed '^wrong.c is wrong: .*\(WA\)\.$'
lacks "$OUT" 'times as long'

put slow.awk "#!$(command -v awk) -f\n{ for (i = 0; i < 20 * \$1; i++) s += i; print 40000 }"
exits 0 headroom explain p accepted/a.c slow.awk
printed '^slow.awk takes .* The evidence does not show why'
printed '^Note: slow.awk has no lines: it runs in an interpreter'

# judge names the same line for a run that it has to stop.
edited flood.c 'for (;;) write(1, "", 0);'
exits 1 headroom judge p flood.c --time-limit 0.05
printed '^Cause: writing \(writing takes [0-9]+% of its time, most of it at line 8, in .main.\)'

# -g changes no instruction of the timed program.
for debug in -g0 -gdwarf-4; do
  cc -O2 -static $debug copy.c -o built 2>/dev/null
  objcopy -O binary --only-section=.text built "text$debug"
done
cmp text-g0 text-gdwarf-4 || fail 'debugging information changes the code'
left_no_scratch
