#!/bin/sh
# The pages in a real browser, on a phone's screen and a desktop's, with scripts and without.
# shellcheck source=library.sh
. "$(dirname "$0")/library.sh"
# shellcheck source=../browser/make_pages.sh
. "$ROOT/tests/browser/make_pages.sh"

CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)} ||
  skip 'it needs Chromium'
command -v node >/dev/null || skip 'it needs Node.js'
PAGES=$SCRATCH/pages
export CHROMIUM PAGES ROOT

saved_pages
measured_page
explained_page
hunted_page
history_page
node "$ROOT/tests/browser/run.mjs"
