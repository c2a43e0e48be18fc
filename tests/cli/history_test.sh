#!/bin/sh
# history names the commit of each planted change, and no other.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"

# library SUBJECT STEPS [STATEMENTS]
library() {
  put lib/k.h "#include <fcntl.h>\n#define WORK $2\n#define EXTRA ${3:-}\n// $1"
  commit "$1"
}

# steps: "SUBJECT: WHAT", in order, from the JSON that was printed.
steps() { sed -n 's/^ *"subject": "\(.*\)",$/\1:/p; s/^ *"of": "\(.*\)",$/\1/p' "$OUT" | paste -d ' ' - - | grep -v "$1"; }

new_repository 'a library'
put README.md 'Before the problem.'
commit 'Start'
doubling p
put headroom.yaml 'include: [lib]'
working p/solutions/accepted/a.c '#include <k.h>' 'work(n); EXTRA;'
working p/solutions/accepted/apart.c '#define WORK 10'
library 'Begin' 10
library 'A comment' 10
put README.md 'Only prose.' && commit 'Prose'
library 'Slower <b>' 13
library 'Broken' '13 +'
library 'Mended, and faster' 5
library 'Wrong' 5 'n++'
library 'Right' 5
library 'For a while' 8
library 'Undone' 5
git checkout -q -b side
library 'On a branch' 50
library 'Larger' 5 'static volatile char room[4 << 20]; for (int i = 0; i < 1024; i++) room[i << 12] = 1'
git checkout -q main
git merge -q --no-ff -m 'Merged' side
put lib/k.h 'An edit that is not committed.'
before=$(fingerprint .)

exits 3 headroom history p --json --out ../page
[ "$(fingerprint .)" = "$before" ] || fail 'it changed the checkout'
wanted='Slower <b>: instructions
Mended, and faster: instructions
Wrong: answer
Right: answer
For a while: instructions
Undone: instructions
Merged: memory'
[ "$(steps 'time$')" = "$wanted" ] || fail "the steps are: $(steps '^$')"
printed "\"commit\": \"$(git rev-parse HEAD~7)\""
printed '"ratio": 1\.2[89]'
printed '"reason": "it does not build: .*error'
printed '"commits": 10,'
holds ../page/index.html 'Slower &lt;b&gt;'
holds ../page/plots/p-accepted-a-c.svg "$(git rev-parse --short=7 HEAD~7)"
exits 0 xmllint --noout ../page/plots/p-accepted-a-c.svg

# A second run counts nothing again.
put "$SCRATCH/fake/valgrind" "#!/bin/sh\n[ \"\$1\" = --version ] || touch '$SCRATCH/counted'\nexec '$(command -v valgrind)' \"\$@\""
chmod +x "$SCRATCH/fake/valgrind"
exits 3 env PATH="$SCRATCH/fake:$PATH" headroom history p
[ ! -e "$SCRATCH/counted" ] || fail 'it counted again'
printed "^$(git rev-parse --short=7 HEAD~7) +Slower <b> +p/accepted/a.c +instructions +\+2[89]\.[0-9]% "
printed '^p/accepted/apart.c +0 '
printed '^Note: A gap in p/accepted/a.c, at [0-9a-f]{7}: it does not build'
exits 0 env PATH="$SCRATCH/fake:$PATH" headroom history p --since HEAD --filter apart --jobs 1
[ ! -e "$SCRATCH/counted" ] || fail 'it counted again'
exits 0 env PATH="$SCRATCH/fake:$PATH" headroom history p --since HEAD --filter apart --fresh
[ -e "$SCRATCH/counted" ] || fail '--fresh used a remembered count'

# Without time to look further, it halves only what differs, and says what it passed over.
exits 0 headroom history p --filter apart --seconds 0.000001
printed '^No commit that was measured changed'
printed '^Note: 8 commits were not built'

# More time for the same instructions.
git checkout -q .
for size in 1 'sizeof page'; do
  library "Read $size" 5 "static char page[1 << 18]; for (int i = 0, zeros = open(\"/dev/zero\", 0); i < 1000; i++) read(zeros, page, $size)"
done
exits 0 headroom history p --since HEAD~1 --json
[ "$(steps '^$')" = 'Read sizeof page: time' ] || fail "the steps are: $(steps '^$')"

refused "'nowhere' is not a commit" history p --since nowhere
git checkout -q side
refused 'since main is not an ancestor of HEAD' history p --since main
refused "--filter 'nothing' occurs in no" history p --filter nothing
refused "unknown shape or test 'round'" history p --shape round

# A built-in problem is read from its own repository.
[ "$SANITIZED" = 0 ] || exit 0
cd "$SCRATCH/work"
copy_bare_checkout
toy_problem profit plain other
commit 'Begin'
toy_kernel profit other "$(slower_by 1)"
commit 'Slower'
exits 0 headroom history profit --json
[ "$(steps 'time$')" = 'Slower: instructions' ] || fail "the steps are: $(steps '^$')"
left_no_scratch
