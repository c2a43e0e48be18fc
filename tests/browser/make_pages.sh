# shellcheck shell=sh
# Sourced by cli/browser_test.sh. It makes a small page of each kind, in folders under $PAGES.

# From saved results: the published study, and those that results.mjs makes up.
saved_pages() {
  exits 0 headroom report "$ROOT/plots/results.json" --out "$PAGES/published"
  exits 0 node "$ROOT/tests/browser/results.mjs"
  exits 0 headroom report lesson.json --out "$PAGES/lesson"
  exits 0 headroom report own.json --out "$PAGES/own"
  exits 0 headroom compare lesson.json elsewhere.json --out "$PAGES/compare"
  cp "$OUT" "$PAGES/compare/printed"
}

# Its names need quotes in a shell, and one would pass for an option.
measured_page() {
  sum_test "my problem's/tests/é \"1\" <b>"
  summing "my problem's/solutions/-first one"
  summing "my problem's/solutions/second \$HOME"
  exits 0 headroom bench --problem "my problem's" --quick --out "$PAGES/measured"
}

explained_page() {
  doubling e 2000
  working e/solutions/accepted/a.c '#define WORK 1000 // </pre><script>'
  exits 0 headroom explain e accepted/a.c --out "$PAGES/explain"
}

hunted_page() {
  small_problem h
  summing 'h/solutions/accepted/odd #1' 'if (n != 3) s++'
  put h/validator.awk "#!$(command -v awk) -f\nNR == 1 { n = \$1 } NR == 2 { ok = n > 0 && n < 9 && NF == n } END { exit !ok || NR != 2 }"
  exits 1 headroom hunt h 'accepted/odd #1' --seconds 5 --out "$PAGES/hunt"
}

# The second commit runs more instructions on `random`, and saves far more time on `toll`.
history_page() {
  new_repository repository
  put p/tests/random.in 20000 && put p/tests/random.ans 40000
  put p/tests/toll.in 7 && put p/tests/toll.ans 14
  reading='static char page[1 << 18]; for (int i = 0, zeros = open("/dev/zero", 0); n == 7 && i < 3000; i++) read(zeros, page, SIZE)'
  working p/solutions/accepted/a.c '#include <fcntl.h>\n#define WORK 10\n#define SIZE sizeof page' "work(n); $reading;"
  commit 'Begin'
  working p/solutions/accepted/a.c '#include <fcntl.h>\n#define WORK 12\n#define SIZE 1' "work(n); $reading;"
  commit 'Read less'
  exits 0 headroom history p --shape random.in --out "$PAGES/history"
  cp "$OUT" "$PAGES/history/printed"
  cd ..
}
