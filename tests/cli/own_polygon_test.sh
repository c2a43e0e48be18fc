#!/bin/sh
# Polygon packages, and zips.
# shellcheck source=own_problem.sh
. "$(dirname "$0")/own_problem.sh"

source_of() { printf '<source path="%s" type="x"/>' "$1"; }
describe() {
  cat >sum/problem.xml <<XML
<?xml version="1.0" encoding="utf-8"?>
<problem>
  <judging input-file="" output-file="" run-count="1">
    <testset name="tests">
      <time-limit>100</time-limit>
      <memory-limit>67108864</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true"/>
        <test method="generated" cmd="gen 4 7"/>
        <test method="generated" cmd="many" from-file="3"/>
        <test method="generated" cmd="many" from-file="4"/>
      </tests>
    </testset>
  </judging>
  <files>
    <resources><file path="files/shared.h"/></resources>
    <executables><executable>$(source_of files/gen.sh)</executable><executable>$(source_of files/many.sh)</executable></executables>
  </files>
  <assets>
    <checker type="testlib">$(source_of check.c)</checker>
    <solutions>
      <solution tag="wrong-answer">$(source_of solutions/wa)</solution>
      <solution tag="main">$(source_of solutions/main)</solution>
      <solution tag="time-limit-exceeded-or-accepted">$(source_of solutions/slow)</solution>
      <solution tag="do-not-run">$(source_of solutions/absent)</solution>
    </solutions>
  </assets>
</problem>
XML
  sed -i "${1:-}" sum/problem.xml
}
put sum/tests/01 '3\r\n1 2 3\r'
counting sum/files/gen.sh
put sum/files/many.sh 'printf "1\\\\n5\\\\n" >03; printf "2\\\\n5 4\\\\n" >04'
put sum/files/shared.h '#include <stdio.h>'
put sum/check.c '#include "shared.h"
int main(int argc, char **argv) { int a = 0, b = 1; return fscanf(fopen(argv[2], "r"), "%d", &a) + fscanf(fopen(argv[3], "r"), "%d", &b) != 2 || a != b; }'
summing sum/solutions/main
summing sum/solutions/wa 's += s == 9'
summing sum/solutions/slow 'while (s == 34) {}'
describe
exits 0 headroom verify sum
printed '^sum, a Polygon package: 4 tests, within 100 ms and 65,536 KiB'
row wa WA 'WA +04'
row slow 'TLE or AC' 'TLE +02'
printed '^Note: Not run, .*solutions/absent'

while IFS='|' read -r edit pattern; do
  describe "$edit"
  refused "problem.xml: $pattern" verify sum
done <<'ROWS'
s/run-count="1"/run-count="1.5"/|line [0-9]+: .*run-count is .1.5., expected a whole number
s/<\/files>//|line [0-9]+: this is not Polygon's XML
s/>100</>soon</|line 5: time-limit is 'soon'
s/tests\/%02d</tests\/%s%n</|line 8: .*expected a pattern
s/solutions\/wa/..\/wa/|line 25: .*expected a path inside the package
s/gen 4 7/other/|line 12: the generator 'other' is not among
s/ cmd="gen 4 7"//|line 12: the test tests/02 is missing
ROWS

# An old main solution may no longer build: another that is accepted then gives the answers.
put sum/solutions/old.c 'int link[1]; int link(void);'
describe 's/solutions\/main/solutions\/old.c/; s/"time-limit-exceeded-or-accepted"/"accepted"/; s/solutions\/slow/solutions\/main/'
exits 1 headroom verify sum
row old.c AC CE
row wa WA 'WA +04'

# A full package, which has nothing to make.
describe '/<solution tag="time/d; /<executables>/d'
for number in 1 2 3 4; do
  sum_test sum/tests/0$number '' .a
done
sum_test sum/tests/05 '' .a
exits 1 headroom verify sum
row wa WA AC
printed '^Note: .*does not list them: tests/05'

# A zip with a folder around the problem, a Mac's litter and a link.
small_problem 'zipped/é sum'
ln -s 1.in 'zipped/é sum/tests/2.in'
put zipped/__MACOSX/._x ''
zip() { "$BIN/../tests/write_zip" "$@"; }
(cd zipped && find . \( -type f -o -type l \) -print0 | xargs -0 "$BIN/../tests/write_zip" ../sum.zip)
exits 0 headroom verify sum.zip
printed '^é sum, a plain folder: 2 tests'
head -c 200 sum.zip >cut.zip
refused 'cut.zip is not a problem.s folder, and cannot be read as a zip' verify cut.zip

mkdir outside
for entry in ../escaped "$PWD/outside/escaped" 'a\..\..\escaped'; do
  zip bad.zip "$entry=1"
  refused 'would land outside its folder' verify bad.zip
done
ln -s "$PWD/outside" link
zip bad.zip link link/escaped=1
refused "entry 'link' is a link" verify bad.zip
zip bad.zip link
refused 'leads outside its folder' verify bad.zip
[ -z "$(find "$SCRATCH" -name escaped)" ] || fail 'an entry escaped'
zip bad.zip "$(printf 'd/%.0s' $(seq 40))1.in=1"
refused 'nested more than 32 deep' verify bad.zip
# shellcheck disable=SC2046 # an entry a word
zip bad.zip $(seq 50001 | sed 's/$/=0/')
refused 'more than 50,000 entries' verify bad.zip
zip bad.zip a=77777 b=77777
LC_ALL=C sed -i 's/\xD1\x2F\x01\x00/\x00\xAB\x90\x41/g' bad.zip # each now claims 1,100,000,000 bytes
refused 'more than 2 GiB' verify bad.zip
left_no_scratch
