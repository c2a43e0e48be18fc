#!/bin/sh
# Lines, causes and remedies for Python and Java. Most programs here never end, and do just one thing.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

doubling p

# blamed FILE PATTERN
blamed() {
  exits 1 headroom judge p "$1" --time-limit 0.05
  printed "^Cause: $2"
}

# A handler written in Python would name the line after the search, or the top of the loop.
put search.py 'import módulo\nmódulo.search(int(input()))'
put módulo.py 'def search(n):\n    seen = list(range(n))\n    while True:\n        n += -n in seen\n        n += 1'
put flush.py 'import sys\nwhile True:\n    sys.stdout.write(" "); sys.stdout.flush()'
for tool in python3 pypy3; do
  command -v $tool >/dev/null || continue
  [ $tool = pypy3 ] || put p/headroom.yaml 'languages: {pypy: {extensions: []}}'
  blamed search.py 'unclear \(computing takes .* at line 4 of módulo.py, in .search.;.* try a .set. '
  rm -f p/headroom.yaml
done
if command -v python3 >/dev/null; then
  blamed flush.py 'writing \(.* at line 3, in .<module>.; try leaving out the flush'
fi

# The recorder's own samples fail where a string is copied.
if command -v javac >/dev/null; then
  put Main.java 'public class Main {\n  public static void main(String[] words) {
    String text = "x".repeat(1000000);\n    while (true) {\n      text += "x";\n    }\n  }\n}'
  exits 1 headroom judge p Main.java --time-limit 0.1
  printed '^Cause: unclear \(.* at line 5, in .main.;.* try a .StringBuilder.'
fi
left_no_scratch
