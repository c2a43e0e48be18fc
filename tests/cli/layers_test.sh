#!/bin/sh
# The layers of bench/: a wrong include fails to build, no files call each other in a circle, errors
# are values, and no type is defined twice.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
build=$BIN/..

# compiles LAYER HEADER: a file that includes it, with the include folders that the build gives that layer.
compiles() {
  echo "#include \"$2\"" >user.c
  grep "\"command\".*/bench/$1/[a-z_]*\\.c\\\\*\"*\"," "$build/compile_commands.json" | grep -v '/command\.c' |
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
base base/base.h process/process.h problem.h
process process/process.h model/task.h problem.h
model model/task.h model/structure/structure.h load/language/language.h measure/trial.h kit.h
model/structure model/structure/structure.h process/process.h model/task.h
load/language load/language/submission.h load/load.h load/package/contents.h measure/trial.h kit.h
load/builtin load/builtin/builtin.h load/load.h measure/trial.h
load/package load/package/contents.h load/icpc/icpc.h load/load.h measure/trial.h kit.h
load/plain load/plain/plain.h load/icpc/icpc.h measure/trial.h
load/icpc load/icpc/icpc.h load/polygon/polygon.h measure/trial.h
load/polygon load/polygon/polygon.h load/icpc/icpc.h measure/trial.h
load/library_checker load/library_checker/toml.h load/plain/plain.h measure/trial.h
load load/load.h load/version/version.h measure/trial.h kit.h
load/version load/version/version.h load/package/contents.h measure/trial.h
measure measure/sampler.h measure/profile/profile.h report/results/results.h load/builtin/builtin.h load/load.h kit.h
measure/profile measure/profile/profile.h report/report.h commands/race/race.h
report/results report/results/results.h report/report.h commands/bench/study.h
report report/report.h commands/bench/study.h commands/compare/comparison.h
commands/bench commands/bench/study.h commands/regress/gate.h commands/judge/judge.h load/load.h kit.h
commands/regress commands/regress/gate.h commands/bench/study.h commands/judge/judge.h kit.h
commands/judge commands/judge/judge.h commands/limit/separation.h commands/cli/invocation.h kit.h
commands/limit commands/limit/separation.h commands/judge/judge.h kit.h
commands/verify commands/verify/verify.h commands/judge/judge.h load/load.h kit.h
commands/race commands/race/race.h commands/regress/gate.h commands/judge/judge.h kit.h
commands/explain commands/explain/explain.h commands/regress/gate.h commands/judge/judge.h
commands/hunt commands/hunt/hunt.h commands/regress/gate.h commands/judge/judge.h load/load.h kit.h
commands/history commands/history/history.h commands/bench/study.h commands/cli/invocation.h
commands/export commands/export/export.h commands/judge/judge.h commands/cli/invocation.h
LAYERS
exits 1 grep -rn '#include "\.\.' "$ROOT/bench" # a relative include would get round the layers

sed -n 's|.* -o [a-z/]*\(CMakeFiles/headroom_[^ ]*\) .*/bench/[a-z_/]*\.c.*|\1|p' "$build/compile_commands.json" |
  grep -vE 'headroom_workload|inject\.c' | (cd "$build/bench" && xargs nm -A -g) | sed 's/:[0-9a-f ]*\([A-Za-z]\) / \1 /' >symbols
awk '$2 != "U" { home[$3] = $1 } $2 == "U" { used[$1 " " $3] = $3; user[$1 " " $3] = $1 }
     END { for (use in used) if (used[use] in home) print user[use], home[used[use]] }' symbols >calls
holds calls 'sampler.c.o .*trial.c.o'
exits 0 tsort calls

# These layers give their errors to the caller: none calls a function that ends the process.
holds symbols '/commands/verify/command.c.o U exit_on_error$'
grep -vE '/command\.c\.o ' symbols >policy
lacks policy '/(model|load|measure|commands/(regress|judge|limit|verify|race|history|explain|hunt))/[a-z_/]*.c.o U (fail|fail_errno|exit|exit_on_error|require_named|require_index)$'

twice=$(find "$ROOT/bench" -name '*.[ch]' -exec cat {} + | sed -nE 's/^(\}|typedef .*[ *]) ?([A-Z][A-Za-z]+);$/\2/p' | sort | uniq -d)
[ -z "$twice" ] || fail "defined twice: $twice"
