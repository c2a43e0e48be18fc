#!/bin/sh
# Each language reaches a shared folder, and its base reaches the base's.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

# Each takes the number of steps.
python3_library() { put lib/k.py "WORK = $1"; }
pascal_library() { put lib/k.pas "unit k; interface const work = $1; implementation end."; }
rust_library() { put lib/k.rs "pub const WORK: i64 = $1;"; }
java_library() { put lib/K.java "class K { static long work = $1; }"; }

python3_solution() {
  put p/solutions/accepted/a.py '#!/usr/bin/env python3\nimport k\nn = int(input())\nfor i in range(n * k.WORK // 2): pass\nprint(2 * n)'
}
pascal_solution() {
  put lib/two.inc 'const two = 2;'
  put p/solutions/accepted/a.pas "uses k; {\$I ../../../lib/two.inc} var n, i, s: int64;
begin readln(n); s := 0; for i := 1 to n * work do s := s xor i; writeln(two * n + ord(s < 0)) end."
}
rust_solution() {
  put p/solutions/accepted/a.rs '#[path = "../../../lib/k.rs"] mod k;
fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); let n: i64 = s.trim().parse().unwrap();
for i in 0..n * k::WORK { unsafe { std::ptr::read_volatile(&i); } } println!("{}", 2 * n); }'
}
# A step is 0.5% of what the JVM took to start, so that 300 are far past the gate's line anywhere.
java_solution() {
  put p/solutions/accepted/A.java 'public class A { public static void main(String[] a) {
long n = new java.util.Scanner(System.in).nextLong(); var clock = java.lang.management.ManagementFactory.getThreadMXBean();
for (long end = clock.getCurrentThreadCpuTime() * (200 + K.work) / 200; clock.getCurrentThreadCpuTime() < end;) {}
System.out.println(2 * n); } }'
}

tried=0
for pair in python3:python3 pascal:fpc rust:rustc java:javac; do
  language=${pair%:*}
  has_language "$language" "${pair#*:}" || continue
  tried=$((tried + 1))
  new_repository "$language"
  doubling p
  put p/headroom.yaml 'include: [../lib]\ntime_limit: 20'
  "${language}_library" 2
  "${language}_solution"
  commit 'Begin'
  put lib/unrelated.h '// No solution reads this.'
  against_head 0
  printed '^p/accepted/[aA]\.[a-z]+ +ok +unchanged'
  "${language}_library" 300
  against_head 1
  printed '^FAIL p/accepted/[aA]\.[a-z]+: (instructions|time): \+'
  [ "$(git status --porcelain | wc -l)" = 2 ] || fail "it wrote into the repository: $(git status --short)"
done
[ $tried -gt 0 ] || skip 'none of the languages is installed'

if has_language python3 python3; then
  cd "$SCRATCH/work/python3"
  put p/headroom.yaml 'time_limit: 20'
  git commit -qm 'Leave it to the environment' p
  (export PYTHONPATH="$PWD/lib" && against_head 1)
  printed '^FAIL p/accepted/a.py: time: \+'
fi
