#!/bin/sh
# limit on a scored problem: the range of the intended scores, and where each score changes.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

put p/problem.yaml 'problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 0.1}'
for group in a:20 b:30 c:50; do
  put "p/data/secret/${group%:*}/test_group.yaml" "max_score: ${group#*:}"
done
counted_test p/data/secret/a/1 20
counted_test p/data/secret/b/1 200
counted_test p/data/secret/c/1 100000
summing_in_c p/submissions/accepted/fast.c

# It takes N ms of CPU time, however busy the machine is.
summing_in_c p/submissions/other/slow.c 'while (clock() < n * (CLOCKS_PER_SEC / 1000)) {}'
sed -i '1i #include <time.h>' p/submissions/other/slow.c

# Nothing is said of it, so it bounds no range.
exits 0 headroom limit p --json
"$BIN/../tests/json_values" <"$OUT" >values
holds values '^\.?max_ms = null'
holds values 'slow.c\]\.score = 20'
holds values 'slow.c\]\.intended = null'
holds values 'slow.c\]\.known_up_to_ms = 1[0-9]{3}\.'
holds values 'same_scores\.lower\.group = "?secret/a'
holds values 'same_scores\.upper\.group = "?secret/b'
holds values 'same_scores\.upper\.limit_ms = 2[0-9]{2}\.'

put p/submissions/submissions.yaml 'other/slow.c: {score: 50}'
exits 0 headroom limit p
printed '^other/slow.c +score 50 '
printed '^other/slow.c +[2-9][0-9]\.[0-9] ms +20 +secret/a +now$'
printed '^ +2[0-9]{2} ms +50 +secret/b +intended$'
printed '^ +more than 1\.[0-9]+ s +\? +secret/c +stopped$'
printed '^Slowest that must fit: other/slow.c in secret/b, 2[0-9]{2} ms'
printed '^Fastest rejected: other/slow.c in secret/c, more than'
printed '^A limit of 100 ms is too tight'
left_no_scratch
