#!/bin/sh
# Each fault of a user's kernel gets its verdict, and the other kernels go on.
# shellcheck source=kernels.sh
. "$(dirname "$0")/kernels.sh"

kernel_problem p 20000
kernel p/kernels/wrong.c '' 's += n == 5;'
kernel p/kernels/crash.c 'if (n == 4) *(volatile int *)8 = 1;'
kernel p/kernels/exits.c 'exit(0);'
kernel p/kernels/hang.c 'for (volatile int stay = 1; stay;) {}'
kernel p/kernels/leak.c 'void *volatile lost = malloc(100); (void)lost;'
kernel p/kernels/writes.c '((volatile int64_t *)a)[0] = a[0];'
kernel p/kernels/counter.c 'static int calls; s += calls++ > 0;'
kernel p/kernels/by_address.c 'static const void *seen; static uint64_t known; if (seen == input) return known;' \
  'seen = input; known = s;'
kernel p/kernels/by_contents.c \
  "static uint64_t known[1000]; uint64_t *slot = &known[a[0]]; if (n > 999 && *slot) return *slot; $(spin '30 * n')" \
  'if (n > 999) *slot = s;'
put p/kernels/broken.c 'not C'
put p/kernels/notes.py 'print(1)'

# None of these is a fault.
kernel p/kernels/prints.c 'if (n < 3) puts("answer 1");'
kernel p/kernels/buffer.c 'static void *volatile kept; if (kept == NULL) kept = malloc(1 << 20);'
kernel p/kernels/frees.c 'void *volatile block = malloc(100 * n); free(block);'

exits 1 headroom verify p
for verdict in sum.c:AC prints.c:AC buffer.c:AC frees.c:AC wrong.c:WA crash.c:RE exits.c:RE hang.c:TLE leak.c:MLE \
  writes.c:RE counter.c:WA by_address.c:WA by_contents.c:WA broken.c:CE; do
  printed "^${verdict%:*} +${verdict#*:}( |\$)"
done
printed 'wrong.c.*gave 16, expected 15; the input was rising --n 5'
printed 'crash.c.*signal 11'
printed 'exits.c.*ended the program'
printed 'hang.c.*hangs'
printed 'leak.c.*leaks memory: after each call it holds about 1[0-9][0-9] bytes more'
printed 'writes.c.*wrote to its input'
for name in counter by_address by_contents; do
  printed "$name.c.*keeps state between calls"
done
printed 'Ignored, because a kernel must be in C or C\+\+: kernels/notes.py'

# A race starts again after each fault, also after one that shows only when the timing has begun.
kernel p/kernels/slow.c "$(spin '20 * n')"
exits 1 headroom race p slow.c leak.c by_contents.c sum.c crash.c --json --out race
values
holds values '^\.winner = "?sum.c'
[ "$(grep -c '^\.contenders\[[^]]*\]\.cpu_ms' values)" -eq 2 ] || fail 'a wrong kernel has a time'
holds values '^\.failures\[leak.c\]\.verdict = "?MLE'
holds values '^\.failures\[by_contents.c\]\.verdict = "?WA'
holds values '^\.failures\[crash.c\]\.verdict = "?RE'
[ "$(head -n 1 "$(value_of '\.failures\[crash.c\]\.input' | tr -d '"')")" = 4 ] || fail 'not the input of the crash'

exits 1 headroom race p wrong.c crash.c
printed '^Nothing was timed'

# The numbers of an input, and its text as it is.
mkdir -p q/tests
printf '3 -4\r\nx1 2y 1.5 2e-3 7-8 +9 99999999999999999999999 -9223372036854775808' >q/tests/1.in
kernel q/kernels/a_stated.c "$(spin 2000) return 1;"
kernel q/kernels/parsed.c 'static const int64_t wanted[] = {3, -4, 7, 8, 9, INT64_MIN};
  for (size_t i = 0; i < 6; i++) if (input->count != 6 || input->numbers[i] != wanted[i]) return 0;
  return input->text[0] == 51 && input->text[input->size] == 0;'
exits 0 headroom verify q
printed '^parsed.c +AC'
exits 0 headroom race q --seconds 20
printed '^Note: A given test is timed again and again'
left_no_scratch
