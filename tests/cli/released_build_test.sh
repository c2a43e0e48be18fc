#!/bin/sh
# The released CMake targets, and the implementation and the problem of the released guide.
# shellcheck source=released.sh
. "$(dirname "$0")/released.sh"
[ "$SANITIZED" = 0 ] || skip 'it makes a build of its own'
unset CMAKE_GENERATOR # make lists its targets in the form read below

(cd "$ROOT" && tar -cf - CMakeLists.txt cmake impl inputs bench plots docs) | tar -xf -
mkdir impl/peak inputs/peak
awk '$1 == "===" { file = $2; next } { print >file }' "$RELEASED/extending.txt"
sed -i 's/^Kernel saksije_/Kernel saksije_two_sums, saksije_/' impl/saksije/saksije.h
sed -i '/^    {"stream", "sweep/a {"two-sums", "surpluses and shortfalls apart", .kernel = saksije_two_sums},' \
  impl/saksije/table.c
sed -i 's/^headroom_problem(saksije /&two_sums /; $a headroom_problem(peak scan)' impl/CMakeLists.txt

exits 0 cmake -S . -B build -DBUILD_TESTING=OFF -DHEADROOM_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O0
exits 0 cmake --build build --target help
sed -n 's/^\.\.\. /target /p' "$OUT" >>"$SEEN"
still_holds targets.txt
exits 0 cmake --build build --target programs --parallel 2

mkdir tests
echo '6 4 5 6 2 1 7 3' >tests/a.in
echo 8 >tests/a.out
exits 0 build/bin/headroom verify saksije --tests tests
printed '^saksije +two-sums +[1-9][0-9]* +0 '
exits 0 build/bin/headroom verify peak
printed '^peak +scan +[1-9][0-9]* +0 '
build/bin/headroom export peak >peak.c
exits 0 build/bin/headroom judge peak peak.c --time-limit 2
exits 0 build/bin/headroom bench --quick --filter peak/scan --time-limit 2 --out study
holds study/results.json '"kernel", "problem": "peak", "impl": "scan".*"ms"'
