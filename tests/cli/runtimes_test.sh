#!/bin/sh
# What the JVM and Python bring to a verdict: garbage, threads, and modules with common names.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# A build by a line of the user's may read any file.
sum_test q/tests/1
put q/headroom.yaml 'languages:\n  mine: {extensions: [.mine], build: "cc -x c -o {program} {main}", version: cc --version}'
summing_in_c q/solutions/accepted/a.mine "#include \"$PWD/extra.h\""
put extra.h ''
exits 0 headroom verify q
put extra.h 's++;'
exits 1 headroom verify q

if command -v python3 >/dev/null; then
  put p/headroom.yaml 'n: 5\ninclude: [../lib]\ntime_limit: 10'
  put p/generators/random.py 'import random\nprint(1)\nprint(random.Random(1).randint(6, 6))'
  put p/generators/other.py 'import tempfile\nprint("1\\n6")'
  put p/solutions/accepted/heapq.py 'import heapq, total\nprint(heapq.nlargest(1, [total.SIX])[0])'
  put p/solutions/accepted/script '#!/usr/bin/env python3\nimport total\nprint(total.SIX)'
  # A folder's own module goes before the standard one, as at a judge.
  put p/solutions/accepted/folder/main.py 'import queue\nprint(queue.SIX)'
  put p/solutions/accepted/folder/queue.py 'SIX = 6'
  sum_test p/tests/1
  put lib/total.py 'SIX = 7'
  python3 -m compileall -q --invalidation-mode unchecked-hash lib
  put lib/total.py 'SIX = 6'
  before=$(fingerprint lib)
  exits 0 headroom verify p
  printed '^3 as expected'
  [ "$(fingerprint lib)" = "$before" ] || fail 'the shared folder was written to'
fi

# An error that it caught, and only printed, does not excuse a wrong answer.
if command -v python3 >/dev/null; then
  sum_test caught/tests/1
  put caught/solutions/wrong_answer/a.py 'import traceback\ntry:\n    raise MemoryError\nexcept MemoryError:\n    traceback.print_exc()\nprint(7)'
  exits 0 headroom verify caught
  row wrong_answer/a.py WA WA
fi

command -v javac >/dev/null || exit 0
java() { put "j/solutions/$1.java" "public class ${1#*/} { static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
  public static void main(String[] a) throws Exception { $2 } }"; }
large='System.out.println(new long[1 << 26].length);'
sum_test j/tests/1
put j/headroom.yaml 'time_limit: 20\nmemory_limit: 128M'
java accepted/Garbage 'depth(500000); int[][] rows = new int[8][]; for (int i = 0; i < 400; i++) rows[i % 8] = new int[250000]; System.out.println(6);'
java accepted/Recovers "try { $large } catch (OutOfMemoryError e) { System.out.println(6); }"
java memory_limit_exceeded/InThread "new Thread(() -> { $large }).start(); System.out.println(6);"
java memory_limit_exceeded/InPool "var pool = java.util.concurrent.Executors.newCachedThreadPool(); pool.submit(() -> { $large }); pool.shutdown();"
exits 0 headroom verify j
printed '^4 as expected'
left_no_scratch
