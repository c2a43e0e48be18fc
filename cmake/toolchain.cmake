# Flags and linking, the same for every rung.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_DEFAULT_SOURCE HEADROOM_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  "$<$<BOOL:${HEADROOM_WERROR}>:-Werror>")

if(HEADROOM_SANITIZE)
  add_compile_definitions(HEADROOM_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  # The tests start thousands of programs, and these start in half the time. clang does so unasked.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    add_link_options(-static-libasan -static-libubsan -static-libgcc)
  endif()
endif()

# For impl/: the study finds the hot lines by this, which leaves the code as it is. valgrind 3.19
# cannot read clang's DWARF 5.
if(NOT HEADROOM_SOLVERS_ONLY AND NOT HEADROOM_SANITIZE)
  set(HEADROOM_LINE_OPTIONS -gdwarf-4 -g1 "-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=/headroom-source")
endif()

if(HEADROOM_FUZZ)
  # Tracing comparisons finds magic values, which the dictionary has, and takes most of the time.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Everything that a user runs. `programs` builds them all.
add_custom_target(programs)

# An installed program. STATIC ones start as a judge's would; sanitizers need dynamic linking.
function(headroom_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program STATIC "" "")
  add_executable(${name} ${program_UNPARSED_ARGUMENTS})
  if(program_STATIC AND NOT HEADROOM_SANITIZE)
    target_link_options(${name} PRIVATE -static)
  endif()
  add_dependencies(programs ${name})
  install(TARGETS ${name})
endfunction()
