add_compile_definitions(_GNU_SOURCE)
include_directories(.)

# Sources for `export`, the report's templates and the plot scripts travel inside the program.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ../impl/*.[ch] ../impl/*.md ../plots/*.gp report/templates/*)
string(JOIN "\n" asset_lines ${assets})
file(CONFIGURE OUTPUT assets.txt CONTENT "${asset_lines}\n")
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=assets.txt -DOUTPUT=embedded.c
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/assets.txt ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

add_library(headroom_bench STATIC embedded.c
  base/assets.c base/cleanup.c base/fail.c base/files.c base/json.c base/memory.c base/output.c
  base/progress.c base/table.c base/units.c base/words.c
  process/callgrind.c problem/cases.c problem/pairs.c process/process.c process/runner.c
  micro/catalogue.c stats/stats.c measure/verdict.c
  results/csv.c results/load.c results/results.c results/save.c results/standing.c
  report/figures.c report/findings.c report/page.c report/phrases.c report/plot.c report/report.c
  report/tables.c report/template.c compare/changes.c compare/comparison.c)
target_link_libraries(headroom_bench PUBLIC headroom_workload PkgConfig::jansson PkgConfig::md4c-html m)
add_subdirectory(study)

headroom_program(headroom commands/main.c commands/command.c commands/names.c
  commands/list.c commands/gen.c commands/validate.c commands/verify.c
  commands/bench.c commands/report.c commands/compare.c)
target_link_libraries(headroom PRIVATE headroom_bench)

headroom_program(headroom-launch STATIC process/launcher.c)
headroom_program(headroom-floor STATIC study/floor.c)
target_link_libraries(headroom-floor PRIVATE headroom_impl)

headroom_program(headroom-micro micro/micro.c micro/fixtures.c micro/shim.cc)
target_compile_definitions(headroom-micro PRIVATE GOOGLE_BENCHMARK_VERSION="${benchmark_VERSION}")
target_link_libraries(headroom-micro PRIVATE headroom_bench PkgConfig::benchmark)

add_subdirectory(gate)
add_subdirectory(judge)
