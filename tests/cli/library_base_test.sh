#!/bin/sh
# The base is built and run from its own commit alone, wherever git runs the gate.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

thirty_times='^FAIL p/accepted/a.c: instructions: \+[23][0-9]{3}\.'

new_repository 'a library'
doubling p
put lib/k.h '#define WORK 10'
working p/solutions/accepted/a.c '#include <k.h>\n#include <assert.h>' 'assert(n > 0); work(n);'
put .gitattributes 'lib export-ignore'
put .regress-base 'The first base.'
commit 'Begin'
put lib/k.h '#define WORK 300'
ln -s "$PWD" ../link

for flags in "-I'$PWD/lib'" '-I lib' "-isystem '$SCRATCH/work/link/p/../lib'" '-I../lib'; do
  against_head 1 --flags "-O2 -static $flags"
  printed "$thirty_times"
done
(export CPATH="/nowhere:$PWD/lib" && against_head 1)
printed "$thirty_times"
for name in accepted/a.c p/solutions/accepted/a.c; do
  exits 0 headroom race p "$name@HEAD" "$name" --flags '-O2 -static -Ilib' --seconds 1 --json
  printed "\"winner\": \"$name@HEAD\""
done
exits 0 headroom judge p p/solutions/accepted/a.c --flags '-O2 -static -Ilib'

# From here on the folder is named in a file above the problem.
put lib/k.h '#define WORK 10'
put headroom.yaml 'include: [lib]\nflags: -O1 -static'
commit 'Name the library'
against_head 0
printed '^p/accepted/a.c +ok +unchanged'
put headroom.yaml 'include: [lib]\nflags: -O0 -static -DWORK=300 -D_K'
put lib/k.h '#ifndef _K\n#define WORK 10\n#endif'
against_head 1
printed "$thirty_times"
git checkout -q .

# A new file that hides a header changes no file that the compiler listed.
put p/k.h '#define WORK 300'
against_head 1
rm p/k.h

# A hook has git's variables, some of them relative; and so has one in a linked worktree.
put .git/hooks/pre-commit '#!/bin/sh\ncd p && exec headroom regress --problem . --base HEAD --no-time'
chmod +x .git/hooks/pre-commit
git worktree add -q ../linked
for tree in . ../linked; do
  put "$tree/lib/k.h" '#define WORK 300'
  exits 1 git -C "$tree" commit -qam Slower
  complained "$thirty_times"
done
rm .git/hooks/pre-commit
commit Slower

git clone -q --depth 2 "file://$PWD" ../shallow
(cd ../shallow && exits 1 headroom regress --problem p --base HEAD^ --no-time)
(cd ../shallow && refused 'git fetch --unshallow' regress --problem p --base HEAD~2)
(cd ../shallow && refused 'git fetch --unshallow' regress --problem p)

# A source that names the checkout cannot be redirected, and must not pass.
working p/solutions/accepted/a.c "#include \"$PWD/lib/k.h\""
commit 'Name the checkout'
put lib/k.h '#define WORK 900'
against_head 1
printed '^FAIL p/accepted/a.c: unmeasured: .* read lib/k.h from the working tree'
refused 'read lib/k.h from the working tree' race p accepted/a.c@HEAD accepted/a.c
git checkout -q .
put lib/steps 1
put p/solutions/accepted/a.sh "read n; read steps <'$PWD/lib/steps'; echo \$((2 * n))"
commit 'Read the checkout'
put lib/steps 2
against_head 1 --filter a.sh
printed '^FAIL p/accepted/a.sh: unmeasured: .* read lib/steps from the working tree'

# A submodule, inside a submodule; and a folder beside the repository.
export GIT_ALLOW_PROTOCOL=file
put ../beside/zero.h '#define ZERO 0'
new_repository inner && put k.h '#define WORK (10 + ZERO)' && commit 'Begin'
new_repository outer && git submodule -q add ../inner inner && commit 'Begin'
new_repository user
doubling p
working p/solutions/accepted/a.c '#include "../../../../beside/zero.h"\n#include "../../../lib/inner/k.h"'
git submodule -q add ../outer lib
git submodule -q update --init --recursive
commit 'Begin'
against_head 0
printed '^p/accepted/a.c +ok +unchanged'
put lib/inner/k.h '#define WORK 300'
against_head 1
printed "$thirty_times"
lacks "$OUT" 'same as its base'

# The base's submodule is found by its name once it is gone, and its lack is named.
git rm -qf lib
working p/solutions/accepted/a.c '#define WORK 300'
against_head 1
printed "$thirty_times"
rm -rf .git/modules
against_head 1
printed '^FAIL p/accepted/a.c: unmeasured: it does not build in the base \(this clone lacks its submodule lib'
left_no_scratch
