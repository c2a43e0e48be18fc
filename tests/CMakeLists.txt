# Each unit/NAME_test.c is a cmocka program, and each cli/NAME_test.sh drives the real programs.
# Those named solver_* carry the label `solvers`: they honour HEADROOM_CPU, and the cmocka ones need
# nothing of bench/, so that they can be cross-compiled.
add_compile_definitions(_GNU_SOURCE)
find_package(Threads REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC headroom_inputs PkgConfig::cmocka Threads::Threads)

add_subdirectory(fuzz)

add_executable(write_shape tools/write_shape.c)
target_link_libraries(write_shape PRIVATE headroom_inputs)
set_target_properties(write_shape PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

if(NOT HEADROOM_SOLVERS_ONLY)
  add_executable(json_keys tools/json_keys.c)
  target_link_libraries(json_keys PRIVATE PkgConfig::jansson)
  add_executable(json_values tools/json_values.c)
  target_link_libraries(json_values PRIVATE PkgConfig::jansson)
  add_executable(write_zip tools/write_zip.c)
  target_link_libraries(write_zip PRIVATE PkgConfig::libarchive)
  set_target_properties(json_keys json_values write_zip PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # The harness looks for these beside the running program, and tests are built elsewhere.
  set(siblings headroom-trace headroom-floor headroom-micro)
  if(HEADROOM_SANITIZE)
    # Thousands of runs start the launcher, so the usual one stays plain. The unit tests and
    # judge_unruly_test, which go through all of it, get this one.
    target_compile_options(headroom-launch PRIVATE -fno-sanitize=all)
    target_link_options(headroom-launch PRIVATE -fno-sanitize=all -static)
    get_target_property(launcher_sources headroom-launch SOURCES)
    add_executable(sanitized_launcher ${launcher_sources})
    target_include_directories(sanitized_launcher PRIVATE
      $<TARGET_PROPERTY:headroom-launch,INCLUDE_DIRECTORIES>)
    set_target_properties(sanitized_launcher PROPERTIES OUTPUT_NAME headroom-launch
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # Sanitized times mean nothing, so this needs no aligned copy of the kernels and readers.
    get_target_property(micro_sources headroom-micro SOURCES)
    list(FILTER micro_sources EXCLUDE REGEX "^/")
    set_property(TARGET headroom-micro PROPERTY SOURCES ${micro_sources})
    # The harness has the references answer thousands of inputs. The solvers and their own tests
    # keep the sanitized ones.
    add_library(plain_references OBJECT ../impl/profit/dp.c ../impl/tva/segtree.c)
    target_compile_options(plain_references PRIVATE -fno-sanitize=all -O2)
    target_link_libraries(plain_references PUBLIC headroom_impl)
    target_sources(headroom PRIVATE $<TARGET_OBJECTS:plain_references>)
    target_sources(headroom-micro PRIVATE $<TARGET_OBJECTS:plain_references>)
  else()
    list(APPEND siblings headroom-launch)
  endif()
  foreach(program IN LISTS siblings)
    file(CREATE_LINK ../bin/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
  endforeach()
endif()

function(headroom_unit_program name)
  add_executable(${name} unit/${name}.c)
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

set(environment "BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" "ROOT=${PROJECT_SOURCE_DIR}"
  "SANITIZED=$<BOOL:${HEADROOM_SANITIZE}>")

file(GLOB tests CONFIGURE_DEPENDS unit/*_test.c cli/*_test.sh)
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  if(source MATCHES "/solver_[^/]*\\.c$")
    headroom_unit_program(${name})
    # See support/guarded_files.c.
    target_link_options(${name} PRIVATE LINKER:--wrap=mmap,--wrap=munmap,--undefined=__wrap_mmap)
    configure_file(discover.cmake.in ${name}.cmake @ONLY)
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
      ${CMAKE_CURRENT_BINARY_DIR}/${name}.cmake)
  elseif(HEADROOM_SOLVERS_ONLY)
    continue()
  elseif(source MATCHES "\\.c$")
    headroom_unit_program(${name} headroom_bench)
    if(name STREQUAL attributes_test) # the loaders keep their insides from the layers above
      target_link_libraries(${name} PRIVATE headroom_verifier)
    endif()
    add_test(NAME unit/${name} COMMAND ${name})
    set_tests_properties(unit/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
      ENVIRONMENT "${environment}")
  else()
    add_test(NAME cli/${name} COMMAND sh ${source})
    set_tests_properties(cli/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
      ENVIRONMENT "${environment}")
    if(name MATCHES "^solver_")
      set_tests_properties(cli/${name} PROPERTIES LABELS solvers)
    endif()
  endif()
endforeach()

# The preset `sanitize` leaves these out. Their time goes to other programs, or to repeating what
# the rest already run under the sanitizers.
foreach(name cli/browser
    cli/build_cache cli/explain cli/explain_pairs cli/explain_runtimes cli/export
    cli/full_size cli/generators cli/history_doubts cli/history_older cli/hunt cli/interactive
    cli/interactive_commands cli/judge_solutions cli/kernel_manual cli/kernel_race cli/kernel_study
    cli/languages cli/layers cli/library_base cli/library_languages cli/library_manual cli/limit
    cli/many_problems cli/one_model cli/own_folder cli/own_judge cli/own_study cli/pages
    cli/processes cli/race cli/regress_counts cli/regress_rows cli/released_commands cli/remembered
    cli/runtimes cli/solver_ceilings cli/time_factor cli/verdicts cli/verifier_gate cli/verify_table
    unit/activities unit/program_forms unit/race unit/sampler unit/task)
  if(TEST ${name}_test)
    set_property(TEST ${name}_test APPEND PROPERTY LABELS repeats)
  endif()
endforeach()

# The slowest start first, so that no core waits for one of them at the end.
set(cost 100)
foreach(name export judge_solutions full_size released_build regress_edits regress_rows own_judge
    race explain library_base regress_accept released_gate own_folder released_commands)
  if(TEST cli/${name}_test)
    set_tests_properties(cli/${name}_test PROPERTIES COST ${cost})
  endif()
  math(EXPR cost "${cost} - 1")
endforeach()
