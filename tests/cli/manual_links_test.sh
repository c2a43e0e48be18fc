#!/bin/sh
# Every relative link in README.md and docs/ leads to a file, and its anchor to a heading there.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

prose() { awk '/^ *```/ { code = !code; next } !code' "$1"; }

# As GitHub makes them from the headings.
anchors() {
  prose "$1" | sed -n 's/^##* //p' | tr '[:upper:]' '[:lower:]' | LC_ALL=C sed 's/[^a-z0-9 _-]//g; s/ /-/g'
}

# broken_links PAGE: prints each on a line.
broken_links() {
  prose "$1" | grep -o '](\([^)]*\))' | sed 's/^](//; s/)$//' | while read -r link; do
    case $link in
    http://* | https://*) continue ;;
    '#'*) target=$1 ;;
    *) target=$(dirname "$1")/${link%%#*} ;;
    esac
    case $link in
    *'#'*) [ -f "$target" ] && anchors "$target" | grep -qxF -- "${link#*#}" ;;
    *) [ -e "$target" ] ;;
    esac || echo "$1: $link"
  done
}

printf '%s\n' '# A title, here' '[a](#a-title-here) [b](page.md) [c](#other) [d](gone.md)' >page.md
[ "$(broken_links page.md | xargs)" = 'page.md: #other page.md: gone.md' ] || fail 'the check misses a broken link'

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
  broken_links "$page"
done >broken
[ ! -s broken ] || fail "these links are broken: $(cat broken)"

for page in "$ROOT"/docs/*.md; do
  grep -qF "](docs/${page##*/})" "$ROOT/README.md" || fail "README.md does not list ${page##*/}"
done
