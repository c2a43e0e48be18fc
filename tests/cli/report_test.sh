#!/bin/sh
# The report from a results file: the published one, an old one, awkward ones and broken ones.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

well_formed() {
  for figure in "$1"/*.svg; do
    xmllint --noout --nonet "$figure" || fail "$figure is not well formed"
    holds "$figure" '</text>'
  done
}

exits 0 headroom report "$ROOT/plots/results.json" --out published
for file in REPORT.md plots/results.csv; do
  cmp "published/${file##*/}" "$ROOT/$file" ||
    fail "$file is out of date: cmake --build build --target redraw"
done
sed -n '/^<!-- .*publish writes the aims/,/^<!-- End of the aims/p' "$ROOT/docs/figures.md" | sed '1d; $d; s/^### /# /' |
  cmp published/AIMS.md - || fail 'the aims in docs/figures.md are out of date: cmake --build build --target redraw'
mkdir -p checkout/plots checkout/docs
sed '/^| [a-z]* kernel |/d' "$ROOT/docs/figures.md" >checkout/docs/figures.md
exits 0 cmake -DROOT=checkout -DSTUDY="$PWD/published" -DRESULTS="$ROOT/plots/results.json" -P "$ROOT/cmake/publish.cmake"
cmp checkout/docs/figures.md "$ROOT/docs/figures.md" || fail 'publishing does not restore the aims, and only them'
sed '/^## Appendix/,$d' published/REPORT.md >main-line
[ "$(wc -w <main-line)" -lt 2000 ] || fail 'the main line has 2,000 words or more'
lacks main-line '\b([Pp]air|[Rr]ung|[Ss]hape|[Kk]ernel)s?\b'
lacks published/REPORT.md 'not measured'
for rung in $(headroom-probe list | awk '$1 == "kernel" { print $3 }'); do
  grep -A 2 "^\*\*$rung\.\*\* " main-line | xargs -d '\n' >lesson
  holds lesson 'O\(.* time.*O\(.* memory'
done
sed -n 's/^Source: \[[^]]*](\([^)]*\)).*/\1/p' main-line >links
holds links '^impl/tva/fenwick.c$'
(cd published && xargs ls) <links >/dev/null || fail 'a link to a source is dead'
holds published/index.html '<details class="source"><summary>Source: fenwick.c'
holds published/index.html '<td data-label="scanf" class="fail[ "]'
for figure in published/plots/*.svg; do
  [ -f "$ROOT/plots/${figure##*/}" ] || fail "${figure##*/} is not published"
done
well_formed published/plots
well_formed "$ROOT/plots"
lacks published/REPORT.md '\{\{'
holds published/index.html '<nav.*>'
holds published/index.html '<h2 id="findings">'
sed 's/href="results.csv"//g' published/index.html >linking
lacks linking '(src|href)="[^#d]'

# Every later version must open this file, whole.
old="$ROOT/tests/data/results-format-1.json"
exits 0 headroom report "$old" --out old
[ "$(grep -c '{"kind"' "$old")" -eq "$(($(wc -l <old/results.csv) - 1))" ] || fail 'rows were lost'
holds old/results.csv '^kernel,profit,heap,,random-wide,2000,ok,3,0.125,0.12,0.13,'
holds old/REPORT.md '.heap. is 64.0× \([0-9.]+ to [0-9.]+\) as fast as .dp.'
holds old/REPORT.md 'as fast as .dp.†' # three samples make no 95% interval
holds old/REPORT.md '\| profit \| heap\+avx2 \| AC \| none stands out \|'
holds old/REPORT.md 'Sort once.\*\* \*not measured'
holds old/REPORT.md '\| heap\+avx2 \| 200,000 \|.*time, at N = 250,000'
lacks old/REPORT.md 'for a plain program' # it has no such rows

# Where the expected winner loses, the report says so.
sed 's/\[0.12, 0.125, 0.13\]/[15, 16, 17]/' "$old" >upset.json
exits 0 headroom report upset.json --out upset
holds upset/REPORT.md '.dp. is 2.00× .* as fast as .heap.'

# As editors and PowerShell save it.
{ printf '\357\273\277' && sed 's/$/\r/' "$old"; } >crlf.json
iconv -f UTF-8 -t UTF-16 "$old" >utf16.json
for form in crlf utf16; do
  exits 0 headroom report $form.json --out $form
  cmp old/REPORT.md $form/REPORT.md || fail "$form gave another report"
done

# shellcheck disable=SC2016 # the backquotes are the point
sed -e 's/"heap"/"=a_b `touch ran` 5%s|<b>\\"q'"'"'"/g' -e 's/"profit"/"..\/p_1 <i>"/g' \
  -e 's/"random-wide"/"x_y %d `touch ran`"/g' "$old" >awkward.json
exits 0 headroom report awkward.json --out awkward/out
[ -z "$(find "$SCRATCH" -name ran)" ] || fail 'a name was run as a command'
[ "$(ls awkward)" = out ] || fail 'a name was taken for a path'
well_formed awkward/out/plots
cat awkward/out/plots/*ladder.svg >ladder
holds ladder "=a_b .touch ran. 5%s\\|&lt;b(>|&gt;)\"q'"
holds ladder 'x_y %d .touch ran.'
holds awkward/out/index.html "<td>=a_b .touch ran. 5%s\\|&lt;b&gt;&quot;q'</td>"
lacks awkward/out/index.html '<b>|<i>'
holds awkward/out/results.csv "^kernel,../p_1 <i>,\"'=a_b .touch ran. 5%s\\|<b>\"\"q'\","

refused() {
  exits 2 headroom report "$1" --out refused
  complained "$2"
  [ ! -e refused ] || fail 'a refusal wrote something'
}
head -c 2000 "$old" >cut.json
refused cut.json 'truncated'
: >empty.json
refused empty.json 'truncated'
sed 's/"format": 1/"format": 2/' "$old" >newer.json
refused newer.json 'format 2, newer'
sed 's/\[0.12, 0.125/["fast", 0.125/' "$old" >typo.json
refused typo.json 'rows\[[0-9]+\]\.ms\[0\] is wrong, expected a number'
sed 's/"ms": \[0.12, 0.125, 0.13\]/&, "round": [0, 1]/' "$old" >rounds.json
refused rounds.json 'round is wrong, expected a number for each sample'
refused missing.json 'cannot open missing.json'

# A shape that has no samples is not shown to be faster than the worst, nor read as if it had some.
sed '/"kind": "program".*"impl": "heap".*"shape": "rising"/s/"ms": \[[^]]*\], //' \
  "$ROOT/tests/data/released/results.json" >sampleless.json
exits 0 headroom report sampleless.json --out sampleless
holds sampleless/results.csv '^program,profit,heap,avx512,rising,2000,ok,0,'
