#!/bin/sh
# The solvers and the file system: contest names, files that cannot be read, writes that fail.
# shellcheck source=tables.sh
. "$ROOT/tests/cli/tables.sh"

# entry PROGRAM STEM TEXT ANSWER
entry() {
  echo "$3" >"$2.in"
  exits 0 "$1"
  printed_only ''
  was_silent
  holds "$2.out" "^$4\$"
}
entry profit profit '4 1 5 3 6' 2
entry tva tva++ '5 2 1 101 2 3 100' -95
entry saksije Saksije '6 4 5 6 2 1 7 3' 8
entry saksije saksije '2 1 2 0' 1
holds Saksije.out '^8$'
rm ./*.in ./*.out

as_stranger() {
  if [ "$(id -u)" -eq 0 ]; then
    # Root reads anything, but not once it has given up that power.
    setpriv --bounding-set=-dac_override,-dac_read_search "$@"
  else
    "$@"
  fi
}
to_full_disk() { "$@" >/dev/full; }
# The limit would also stop a message to a file, so that one goes through a pipe.
without_room() {
  message=$( (ulimit -f 0 && "$@") 2>&1) && return
  set -- $?
  echo "$message" >&2
  return "$1"
}
after_first_line() { { read -r _ && "$@"; } <prefixed; }

for problem in $PROBLEMS; do
  mkdir "$problem" && cd "$problem"
  exits 0 "$problem" --help
  stem=$(sed -n 's/.* reads \([^ ]*\)\.in and writes .*/\1/p' "$OUT")
  refuses "\.in: cannot open it: No such file" "$problem"
  [ -z "$(ls)" ] || fail "a file was written with no input"

  headroom gen "$problem" random --n 500 >"$stem.in"
  exits 0 "$problem" "$stem.in"
  answer=$(cat "$OUT")
  printed '^-?[0-9]+$'
  [ ! -e "$stem.out" ] || fail "$stem.out was written though a file was named"

  mkdir folder
  { echo 'a line that is not ours' && cat "$stem.in"; } >prefixed
  for reader in $AVAILABLE_READERS; do
    refuses 'folder: cannot read it: Is a directory' "$problem" --reader "$reader" folder
    exits 0 after_first_line "$problem" --reader "$reader" -
    printed_only "$answer"
  done
  refuses 'two\?lines: cannot open it' "$problem" "$(printf 'two\nlines')"
  cp "$stem.in" secret && chmod 0 secret
  if as_stranger true && ! as_stranger cat secret >/dev/null 2>&1; then
    refuses 'secret: cannot open it: Permission denied' as_stranger "$problem" secret
  fi

  refuses 'standard output: cannot write it: No space' to_full_disk "$problem" "$stem.in"
  ln -s /dev/full "$stem.out"
  refuses '\.out: cannot write it: No space' "$problem"
  rm "$stem.out"
  echo earlier >"$stem.out"
  refuses '\.out: cannot write it: File too large' without_room "$problem"
  holds "$stem.out" '^earlier$'
  [ -z "$(find . -name '*.tmp')" ] || fail "a temporary file was left behind"
  cd ..
done
