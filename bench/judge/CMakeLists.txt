# judge, limit and export: the commands for other people's solutions.
target_sources(headroom_bench PRIVATE
  blame.c ../problem/compile.c diagnosis.c ../measure/growth.c hints.c ../measure/judgement.c ladder.c ../problem/script.c ../limit/separation.c
  shrink.c ../problem/small_cases.c ../problem/solution.c ../problem/suite.c ../measure/trial.c
  ../export/export.c ../export/link.c ../export/source.c)
target_sources(headroom PRIVATE
  ../commands/options.c print_json.c ../limit/print.c print_text.c
  ../commands/export.c ../commands/judge.c ../commands/limit.c)

# Only exported files run this. Building it here holds it to the same warnings as the rest.
add_library(headroom_entry OBJECT ${PROJECT_SOURCE_DIR}/impl/entry/entry.c)
target_link_libraries(headroom_entry PRIVATE headroom_impl)
