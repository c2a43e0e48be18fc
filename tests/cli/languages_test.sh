#!/bin/sh
# Each row of the table of languages, with its real compiler. LANGUAGES names the rows to try, which
# must then be installed; otherwise it tries C, C++ and whichever of the quick ones are there.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# Each prints its input plus what the macro ONLINE_JUDGE and a second file add, so 1 gives 2.
write_c() {
  put "$1/one.c" '#include <math.h>\n#include <stdio.h>\nint main(void) { double n; return scanf("%lf", &n) != 1 || printf("%.0f", cbrt(n) + ONLINE_JUDGE) < 0; }'
  put "$1/several/main.c" '#include <stdio.h>\nint two(void);\nint main(void) { printf("%d", two()); }'
  put "$1/several/two.c" 'int two(void) { return 2; }'
}
write_cpp() {
  put "$1/new.cpp" '#include <cstdio>\ntemplate <class T> concept Any = true;\nint main() { Any auto n = 1; std::printf("%d", n + ONLINE_JUDGE); }'
  put "$1/old.cc" '#include <cstdio>\nint main() { int concept = 2; std::printf("%d", concept); }'
  put "$1/older.C" '#include <cstdio>\nint two() throw(int) { return 2; }\nint main() { std::printf("%d", two()); }'
}
write_python3() {
  put "$1/one.py" '#!/usr/bin/env python3\r\nimport platform\r\nprint(int(input()) + (platform.python_implementation() == "CPython"))\r'
  put "$1/several/__main__.py" 'import helper\nprint(helper.two)'
  put "$1/several/helper.py" 'two = 2'
}
write_pypy() { put "$1/one.py" 'import platform\nprint(int(input()) + (platform.python_implementation() == "PyPy"))'; }
write_python2() { put "$1/one.py" '#!/usr/bin/python2\nprint input() + 1'; }
write_java() {
  main='public static void main(String[] a)'
  put "$1/misnamed.java" "\0357\0273\0277public class Solver { $main { System.out.println(Boolean.getBoolean(\"ONLINE_JUDGE\") ? 2 : 0); } }"
  put "$1/Tangled.java" "/*\npublic class Old {}\n*/\n  class Real {\nclass Edge { char c = '}'; } // void main\n$main { System.out.println(\"2\"); } }"
  put "$1/Large.java" "class Large { $main { System.out.println(new byte[70 << 20].length / (35 << 20)); } }"
  put "$1/several/A.java" 'class A { static int two = 2; }'
  put "$1/several/B.java" "class B { $main { System.out.println(A.two); } }"
  # A gigabyte of garbage, some of it long-lived, must not count as its memory.
  put "$1/Litter.java" "class Litter { $main { byte[][] kept = new byte[30000][]; for (int i = 0; i < 1000000; i++) kept[i % kept.length] = new byte[1000]; System.out.println(2); } }"
  put "$1/../memory_limit_exceeded/Hog.java" "class Hog { $main { System.out.println(new byte[200 << 20].length); } }"
}
write_kotlin() { put "$1/one.kt" 'fun main() { println(readLine()!!.toInt() + 1) }'; }
write_rust() {
  put "$1/one 1.rs" 'fn main() { println!("{}", if cfg!(ONLINE_JUDGE) { 2 } else { 0 }); }'
  put "$1/several/main.rs" 'mod two;\nfn main() { println!("{}", two::TWO); }'
  put "$1/several/two.rs" 'pub const TWO: i32 = 2;'
}
write_go() { put "$1/one.go" 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }'; }
write_pascal() { put "$1/one.pas" "var n: longint;\nbegin readln(n); {\$ifdef ONLINE_JUDGE} writeln(n + 1) {\$endif} end."; }
write_csharp() {
  put "$1/one.cs" 'class P { static void Main() {\n#if ONLINE_JUDGE\nSystem.Console.WriteLine(System.Numerics.BigInteger.Parse(System.Console.ReadLine()) + 1);\n#endif\n} }'
  put "$1/several/A.cs" 'class A { public const int Two = 2; }'
  put "$1/several/B.cs" 'class B { static void Main() { System.Console.WriteLine(A.Two); } }'
}
write_javascript() {
  put "$1/deep.js" 'const down = (n) => (n > 0 ? down(n - 1) + 0 : 1);\nconsole.log(+require("fs").readFileSync(0, "utf8") + down(100000));'
  put "$1/several/main.mjs" 'import { two } from "./helper.mjs";\nconsole.log(two);'
  put "$1/several/helper.mjs" 'export const two = 2;'
}

problem() {
  put "$1/tests/1.in" 1
  put "$1/tests/1.ans" 2
  put "$1/headroom.yaml" 'time_limit: 20\nmemory_limit: 128 MiB'
}

for language in ${LANGUAGES:-c cpp python3 pascal java rust csharp javascript}; do
  problem "$language"
  "write_$language" "$language/solutions/accepted"
  before=$(fingerprint "$language")
  exits 0 headroom list "$language"
  if [ -z "${LANGUAGES:-}" ] && grep -q 'skipped: (Python|Pascal|Java|Rust|C#)' -E "$OUT"; then
    echo "$language is not installed"
    continue
  fi
  exits 0 headroom verify "$language"
  printed ' 0 not, 0 skipped$'
  exits 0 headroom verify "$language"
  case $language in go | pascal) ;; *) lacks "$ERR" 'building' ;; esac # those cannot say what they read
  [ "$(fingerprint "$language")" = "$before" ] || fail "$language wrote into the problem's folder"
  broken=broken.$(find "$language/solutions/accepted" -maxdepth 1 -type f | sed 's/.*\.//' | head -n 1)
  put "$broken" 'this is ( no program'
  exits 1 headroom judge "$language" "$broken"
  printed '^CE: '
done

# A row of the user's own; and one that is not installed.
problem own
put own/solutions/accepted/a.sed 's/1/2/'
put own/solutions/accepted/b.zig ''
put own/headroom.yaml 'languages:\n  sed: {extensions: [sed], run: "sed -f {main}"}
  zig: {extensions: .zig, build: "no-such-zig -o {program} {sources}", package: zig}'
exits 3 headroom verify own
row accepted/a.sed AC AC
printed '^Skipped accepted/b.zig: zig is not installed: apt-get install zig'
mkdir no-tools
put One.java ''
exits 2 env PATH="$PWD/no-tools" "$BIN/headroom" judge profit One.java
complained 'One.java is skipped: Java is not installed: apt-get install default-jdk-headless'
left_no_scratch
