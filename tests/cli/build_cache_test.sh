#!/bin/sh
# The build cache never serves a program after an edit to anything that its compiler read.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

# solution NAME TEXT: the only one of the problem p, whose answer is 6.
solution() {
  small_problem p
  rm p/solutions/accepted/sum
  put "p/solutions/accepted/$1" "$2"
}
main='\n#include <stdio.h>\nint main(void) { printf("%d", SIX); }'

# notices FILE TEXT [OPTION...]: it passes, and then fails once FILE holds TEXT.
notices() {
  file=$1 text=$2
  shift 2
  exits 0 headroom verify p "$@"
  put "$file" "$text"
  exits 1 headroom verify p "$@"
  printed "printed '7', expected 6"
}

for include in '#include <six.h>' '/* a comment */ #include "six.h"' '#define name "six.h"\n#include name' \
  '#inc\\\nlude "six.h"'; do
  solution a.c "$include$main"
  put p/six.h '#define SIX 6'
  exits 0 headroom verify p
  exits 0 headroom verify p
  lacks "$ERR" 'building'
  notices p/six.h '#define SIX 7'
done

# A new header that hides the one that was used; one with an awkward name; one that a flag names.
solution a.c "#include \"six.h\"$main"
put p/six.h '#define SIX 6'
notices p/solutions/accepted/six.h '#define SIX 7'
solution a.c "#include \"a b#\$:c.h\"$main"
put 'p/a b#$:c.h' '#define SIX 6'
notices 'p/a b#$:c.h' '#define SIX 7'
solution a.c "$main"
put forced.h '#define SIX 6'
notices forced.h '#define SIX 7' --flags "-include$PWD/forced.h"

# A header that only the older standard reads, which this code needs.
solution a.cpp "#if __cplusplus < 202002L\n#include \"six.h\"\n#endif\nint concept;$main"
put p/six.h '#define SIX 6'
notices p/six.h '#define SIX 7'

# A script as the compiler, and another that it calls.
solution a.c "$main"
put compiler "#!/bin/sh\nexec sh '$PWD/inner' \"\$@\""
put inner 'exec cc -DSIX=6 "$@"'
chmod +x compiler
notices inner 'exec cc -DSIX=7 "$@"' --compiler ./compiler
put inner 'exec cc -DSIX=6 "$@"'
notices compiler '#!/bin/sh\nexec cc -DSIX=7 "$@"' --compiler ./compiler

for language in ${LANGUAGES:-rust pascal}; do
  case $language in
  rust) tool=rustc name=a.rs before='pub const SIX: i32 = 6;' after='pub const SIX: i32 = 7;'
    text="#[path = \"$PWD/shared\"] mod shared;\nfn main() { println!(\"{}\", shared::SIX); }" ;;
  pascal) tool=fpc name=a.pas before='const six = 6;' after='const six = 7;'
    text="{\$I $PWD/shared.inc}\nbegin writeln(six) end." ;;
  *) continue ;;
  esac
  [ -n "${LANGUAGES:-}" ] || "$tool" -h >/dev/null 2>&1 || continue
  shared=shared$([ "$language" = rust ] || echo .inc)
  solution "$name" "$text"
  put "$shared" "$before"
  notices "$shared" "$after"
done
left_no_scratch
