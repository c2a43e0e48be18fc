# judge, limit and export: the commands for other people's solutions.
target_sources(headroom_bench PRIVATE
  blame.c compile.c diagnosis.c growth.c hints.c judgement.c ladder.c script.c separation.c
  shrink.c small_cases.c solution.c suite.c trial.c
  ../export/export.c ../export/link.c ../export/source.c)
target_sources(headroom PRIVATE
  options.c print_json.c print_separation.c print_text.c
  ../commands/export.c ../commands/judge.c ../commands/limit.c)

# Only exported files run this. Building it here holds it to the same warnings as the rest.
add_library(headroom_entry OBJECT ${PROJECT_SOURCE_DIR}/impl/entry/entry.c)
target_link_libraries(headroom_entry PRIVATE headroom_impl)
