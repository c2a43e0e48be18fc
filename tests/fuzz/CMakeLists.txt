# Every build compiles the target, so that it cannot rot. Only a build for fuzzing links it.
add_library(readers_fuzz_target OBJECT readers_fuzz.c)
target_link_libraries(readers_fuzz_target PUBLIC test_support)

if(HEADROOM_FUZZ)
  add_executable(readers_fuzz)
  target_link_libraries(readers_fuzz PRIVATE readers_fuzz_target)
  target_link_options(readers_fuzz PRIVATE -fsanitize=fuzzer)
  # It reads the problems' bounds, and runs none of their kernels.
  get_property(problems GLOBAL PROPERTY HEADROOM_PROBLEMS)
  foreach(problem IN LISTS problems)
    target_compile_options(headroom_${problem} PRIVATE -O0 -fno-sanitize=all)
  endforeach()
endif()
