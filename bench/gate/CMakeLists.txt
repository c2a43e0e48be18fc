target_sources(headroom_bench PRIVATE
  acceptance.c build.c check_answers.c check_counts.c check_limits.c check_memory.c check_time.c
  checkout.c feed.c gate.c listing.c match.c probing.c row.c rules.c self_test.c summary.c
  summary_json.c)
target_sources(headroom PRIVATE ../commands/regress.c)

# Both sides are built with this build's compiler and generator.
add_custom_target(regress
  COMMAND ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR}
          $<TARGET_FILE:headroom> regress --out ${PROJECT_BINARY_DIR}/regress-results
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
add_dependencies(regress headroom headroom-launch)
