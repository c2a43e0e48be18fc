#!/bin/sh
# The layers of bench/: a wrong include fails to build, no files call each other in a circle, errors
# are values, and no type is defined twice.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
build=$BIN/..

# compiles LAYER HEADER: a file that includes it, with the include folders that the build gives that layer.
compiles() {
  echo "#include \"$2\"" >user.c
  grep "\"command\".*/bench/$1/[a-z_]*\\.c\\\\*\"*\"," "$build/compile_commands.json" | grep -vE '(floor|launcher|manual|tracer)\.c' |
    head -n 1 | sed 's/^ *"command": "//; s/ -o .*//; s/\\\(.\)/\1/g' >compiler
  holds compiler ' -I'
  sh -c "$(cat compiler) -fsyntax-only user.c" 2>"$ERR"
}

while read -r layer own forbidden; do
  compiles "$layer" "$own" || fail "$layer cannot include $own"
  for header in $forbidden; do
    [ -f "$ROOT/bench/$header" ] || [ -f "$ROOT/inputs/$header" ] || [ -f "$ROOT/impl/$header" ] ||
      fail "there is no $header"
    ! compiles "$layer" "$header" || fail "$layer can include $header"
    complained "$header"
  done
done <<'LAYERS'
base base/base.h stats/stats.h process/process.h problem.h
stats stats/stats.h process/process.h kit.h
reshape reshape/structure.h process/process.h problem/task.h
process process/process.h problem/task.h problem.h
problem problem/task.h language/language.h measure/trial.h kit.h
language language/submission.h package/package.h measure/trial.h kit.h
package package/package.h measure/trial.h kit.h
measure measure/sampler.h results/results.h builtin/builtin.h package/package.h kit.h
results results/results.h study/study.h report/report.h
study study/study.h gate/gate.h judge/judge.h compare/comparison.h kit.h
gate gate/gate.h study/study.h judge/judge.h kit.h
judge judge/judge.h limit/separation.h export/export.h commands/command.h kit.h
limit limit/separation.h judge/judge.h kit.h
verify verify/verify.h judge/judge.h kit.h
race race/race.h gate/gate.h judge/judge.h kit.h
profile profile/profile.h race/race.h judge/judge.h
explain explain/explain.h gate/gate.h judge/judge.h
hunt hunt/hunt.h gate/gate.h judge/judge.h package/package.h kit.h
history history/history.h study/study.h judge/judge.h commands/command.h
builtin builtin/builtin.h package/package.h measure/trial.h
version version/version.h gate/gate.h measure/trial.h
report report/report.h study/study.h compare/comparison.h
export export/export.h judge/judge.h commands/command.h
LAYERS
exits 1 grep -rn '#include "\.\.' "$ROOT/bench" # a relative include would get round the layers

sed -n 's|.* -o [a-z/]*\(CMakeFiles/headroom_[^ ]*\) .*/bench/[a-z]*/[a-z_]*\.c.*|\1|p' "$build/compile_commands.json" |
  grep -vE 'workload|plant\.c' | (cd "$build/bench" && xargs nm -A -g) | sed 's/:[0-9a-f ]*\([A-Za-z]\) / \1 /' >symbols
awk '$2 != "U" { home[$3] = $1 } $2 == "U" { used[$1 " " $3] = $3; user[$1 " " $3] = $1 }
     END { for (use in used) if (used[use] in home) print user[use], home[used[use]] }' symbols >calls
holds calls 'sampler.c.o .*trial.c.o'
exits 0 tsort calls

# These layers give their errors to the caller: none calls a function that ends the process.
holds symbols '/commands/verify.c.o U exit_on_error$'
lacks symbols '/(problem|language|package|builtin|version|measure|gate|judge|limit|verify|race|history|profile|explain|reshape|hunt)/[a-z_]*.c.o U (fail|fail_errno|exit|exit_on_error|require_named|require_index)$'

twice=$(cat "$ROOT"/bench/*/*.[ch] | sed -nE 's/^(\}|typedef .*[ *]) ?([A-Z][A-Za-z]+);$/\2/p' | sort | uniq -d)
[ -z "$twice" ] || fail "defined twice: $twice"
