add_compile_definitions(_GNU_SOURCE)

# The layers, from the ground up. docs/extending.md says what each is for.
find_package(Threads REQUIRED)
headroom_layer(base SEES PkgConfig::jansson m)
headroom_expose(headroom_base PUBLIC inputs random.h)
headroom_layer(process SEES headroom_base KEEPS Threads::Threads)

headroom_layer(model SEES headroom_process headroom_impl)
headroom_layer(model/structure SEES headroom_base)

headroom_layer(load/language SEES headroom_model)
headroom_layer(load/builtin SEES headroom_language KEEPS headroom_inputs Threads::Threads)
headroom_layer(load/package SEES headroom_language KEEPS PkgConfig::yaml-0.1
  PkgConfig::libarchive PkgConfig::tomlplusplus PkgConfig::nettle)
target_sources(headroom_package PRIVATE load/package/toml_shim.cc)
headroom_layer(load/plain SEES headroom_package)
headroom_layer(load/icpc SEES headroom_package)
headroom_layer(load/polygon SEES headroom_package KEEPS PkgConfig::libxml-2.0)
headroom_layer(load/library_checker SEES headroom_package)
headroom_layer(load/verifier SEES headroom_library_checker)
headroom_layer(load SEES headroom_language
  KEEPS headroom_plain headroom_icpc headroom_polygon headroom_verifier)
headroom_layer(load/version SEES headroom_builtin headroom_load)

headroom_layer(measure SEES headroom_model KEEPS headroom_structure)
headroom_layer(measure/profile SEES headroom_measure)

headroom_layer(report/results SEES headroom_measure)
headroom_layer(report SEES headroom_results KEEPS PkgConfig::md4c-html)

# What a command decides and prints. Its options are in its command.c, which alone loads problems.
function(headroom_command name)
  headroom_layer(commands/${name} TARGET headroom_${name}_command EXCEPT command.c ${ARGN})
  set(commands ${commands} headroom_${name}_command PARENT_SCOPE)
endfunction()
headroom_command(init SEES headroom_base)
headroom_command(verify SEES headroom_report)
headroom_command(limit SEES headroom_measure)
headroom_command(race SEES headroom_report)
headroom_command(compare SEES headroom_report)
headroom_command(explain SEES headroom_race_command headroom_profile KEEPS headroom_language)
headroom_command(judge SEES headroom_explain_command headroom_language)
headroom_command(bench SEES headroom_explain_command headroom_language)
headroom_command(hunt SEES headroom_report headroom_structure headroom_language)
headroom_command(regress SEES headroom_profile headroom_version)
headroom_command(history SEES headroom_regress_command headroom_report)
headroom_command(export SEES headroom_builtin KEEPS headroom_inputs)

headroom_layer(commands/cli SEES headroom_version headroom_race_command)
headroom_layer(commands TARGET headroom_bench EXCEPT main.c manual.c
  SEES headroom_cli ${commands} headroom_inputs)
file(GLOB command_sources CONFIGURE_DEPENDS commands/*/command.c)
target_sources(headroom_bench PRIVATE ${command_sources})

headroom_program(headroom commands/main.c)
target_link_libraries(headroom PRIVATE headroom_bench)

# The man page and the completions, from the table of commands.
add_executable(write_manual commands/manual.c)
target_link_libraries(write_manual PRIVATE headroom_bench)
set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(TARGET write_manual POST_BUILD COMMAND write_manual)
add_dependencies(programs write_manual)
set(made ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${made}/headroom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/headroom.bash RENAME headroom
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${made}/_headroom DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${made}/headroom.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

file(GLOB launcher CONFIGURE_DEPENDS programs/launcher/*.c process/proc.c)
headroom_program(headroom-launch STATIC ${launcher})
headroom_expose(headroom-launch PRIVATE bench programs/launcher/*.h)
target_include_directories(headroom-launch PRIVATE # its types, and none of its code
  $<TARGET_PROPERTY:headroom_process,INTERFACE_INCLUDE_DIRECTORIES>)

headroom_program(headroom-trace programs/tracer/main.c programs/tracer/stacks.c)
headroom_expose(headroom-trace PRIVATE bench measure/profile/tracer.h)
headroom_expose(headroom-trace PRIVATE bench model/runner_settings.h)
target_link_libraries(headroom-trace PRIVATE PkgConfig::libdw)

headroom_program(headroom-floor STATIC programs/floor/main.c)
target_link_libraries(headroom-floor PRIVATE headroom_impl)

# With its own copy of the kernels and readers, whose loops start on cache lines. Otherwise an edit
# to the harness would move them, and their times with them.
file(GLOB measured CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/impl/*/*.c)
list(FILTER measured EXCLUDE REGEX "/impl/(entry|program)/[^/]*$")
set(runner programs/runner)
headroom_program(headroom-micro ${runner}/builtin/catalogue.c ${runner}/builtin/fixtures.c
  ${runner}/builtin/micro.c ${runner}/shim.cc ${measured})
target_compile_options(headroom-micro PRIVATE -falign-functions=64 -falign-loops=64
  ${HEADROOM_LINE_OPTIONS})
target_compile_definitions(headroom-micro PRIVATE GOOGLE_BENCHMARK_VERSION="${benchmark_VERSION}")
target_link_libraries(headroom-micro PRIVATE headroom_results headroom_builtin headroom_workload
  PkgConfig::benchmark)

# What a user's kernel is linked with, and what it loads to be timed. Both travel inside headroom.
# They meet other compilers and flags, so they must need no runtime and be plain machine code.
file(GLOB own_runner CONFIGURE_DEPENDS ${runner}/own/*.c)
add_library(kernel_runner STATIC ${runner}/request.c ${runner}/runner.c ${own_runner})
add_library(kernel_shim MODULE ${runner}/shim.cc)
foreach(target kernel_runner kernel_shim)
  target_compile_options(${target} PRIVATE -O2 -g0 -fPIC -fno-lto -fno-sanitize=all
    -fno-profile-arcs)
  headroom_expose(${target} PRIVATE bench ${runner}/*.h)
endforeach()
headroom_expose(kernel_runner PRIVATE bench ${runner}/own/*.h)
headroom_expose(kernel_runner PRIVATE bench model/runner_settings.h)
target_link_options(kernel_shim PRIVATE -fno-sanitize=all)
target_link_libraries(kernel_shim PRIVATE PkgConfig::benchmark)
add_custom_command(OUTPUT embedded_runner.c
  COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:kernel_runner> -DSHIM=$<TARGET_FILE:kernel_shim>
          -DOUTPUT=embedded_runner.c -P ${PROJECT_SOURCE_DIR}/cmake/embed_runner.cmake
  DEPENDS kernel_runner kernel_shim ${PROJECT_SOURCE_DIR}/cmake/embed_runner.cmake VERBATIM)
target_sources(headroom_language PRIVATE embedded_runner.c)
install(FILES ${runner}/own/headroom.h TYPE INCLUDE)

# Only exported files run these. Building them here holds them to the same warnings as the rest.
file(GLOB_RECURSE stand_ins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/impl/entry/*.c)
add_library(headroom_entry OBJECT ${stand_ins})
# Several define one name in different ways, so no header can declare them.
target_compile_options(headroom_entry PRIVATE -Wno-missing-prototypes)
target_link_libraries(headroom_entry PRIVATE headroom_impl)

# Sources for `export`, the report's templates and the plot scripts travel inside the program.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ../impl/*.[ch] ../impl/*.md ../plots/*.gp report/templates/* commands/init/template/*
  commands/init/kernel_template/* commands/regress/sample/* load/language/*.py
  measure/profile/*.py ${runner}/own/headroom.h)
string(JOIN "\n" asset_lines ${assets})
file(CONFIGURE OUTPUT assets.txt CONTENT "${asset_lines}\n")
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=assets.txt -DOUTPUT=embedded.c
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/assets.txt ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(headroom_base PRIVATE embedded.c)

# The results name the compiler, the flags and the commit.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} -std=c11" solver_flags)
if(HEADROOM_SANITIZE)
  string(APPEND solver_flags " -fsanitize=address,undefined")
else()
  string(APPEND solver_flags " -static")
endif()
configure_file(load/builtin/build_facts.h.in facts/build_facts.h @ONLY ESCAPE_QUOTES)
target_include_directories(headroom_builtin PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/facts)
add_custom_target(commit_header BYPRODUCTS facts/commit.h VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=facts/commit.h
          -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake)
add_dependencies(headroom_bench_command commit_header)
target_include_directories(headroom_bench_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/facts)

set(results ${PROJECT_BINARY_DIR}/results)
set(published ${PROJECT_SOURCE_DIR}/plots/results.json)
set(publish ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR})
set(publish_script -P ${PROJECT_SOURCE_DIR}/cmake/publish.cmake)

add_custom_target(bench COMMAND headroom bench --out ${results} USES_TERMINAL VERBATIM)
add_dependencies(bench programs)

add_custom_target(publish COMMAND ${publish} -DSTUDY=${results} ${publish_script} VERBATIM)
add_dependencies(publish bench)

# A fresh run against the published one.
add_custom_target(compare USES_TERMINAL VERBATIM
  COMMAND headroom compare ${published} ${results} --out ${PROJECT_BINARY_DIR}/comparison)
add_dependencies(compare bench)

# The published report again, after a change to a template or a plot script.
add_custom_target(redraw VERBATIM
  COMMAND headroom report ${published} --out ${PROJECT_BINARY_DIR}/redrawn
  COMMAND ${publish} -DSTUDY=${PROJECT_BINARY_DIR}/redrawn -DRESULTS=${published} ${publish_script})

# A target that runs one of the scripts in this folder on the built headroom.
function(headroom_benchmark target script)
  add_custom_target(${target} USES_TERMINAL VERBATIM
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:headroom>)
  add_dependencies(${target} programs)
endfunction()

headroom_benchmark(overhead overhead.sh)
headroom_benchmark(library-benchmark library.sh)
headroom_benchmark(verifier-benchmark verifier_speed.sh)
headroom_benchmark(verify-benchmark verify_speed.sh)
headroom_benchmark(jobs-benchmark jobs_verdicts.sh)
headroom_benchmark(kernel-benchmark kernel_rates.sh)
headroom_benchmark(dialogue-benchmark dialogue_rates.sh)
headroom_benchmark(explain-benchmark explain_rates.sh)
headroom_benchmark(hunt-benchmark hunt_speed.sh)

# Both sides are built with this build's compiler and generator.
add_custom_target(regress
  COMMAND ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR}
          $<TARGET_FILE:headroom> regress --out ${PROJECT_BINARY_DIR}/regress-results
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
add_dependencies(regress headroom headroom-launch)
