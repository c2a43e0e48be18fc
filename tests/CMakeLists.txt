# Each unit/NAME_test.c is a cmocka program, and each cli/NAME_test.sh drives the real programs.
add_compile_definitions(_GNU_SOURCE)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE .)
target_sources(test_support INTERFACE ${support_sources})
target_link_libraries(test_support INTERFACE headroom_bench PkgConfig::cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit/${name} COMMAND ${name})
endforeach()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/*_test.sh)
foreach(script IN LISTS cli_tests)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME cli/${name} COMMAND sh ${script})
  set_tests_properties(cli/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
    "BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};ROOT=${PROJECT_SOURCE_DIR};SANITIZED=$<BOOL:${HEADROOM_SANITIZE}>")
endforeach()
