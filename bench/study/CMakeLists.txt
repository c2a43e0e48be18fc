target_sources(headroom_bench PRIVATE
  cell.c counts.c facts.c in_process.c larger.c programs.c study.c wall.c)

# The results name the compiler, the flags and the commit.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} -std=c11" solver_flags)
if(HEADROOM_SANITIZE)
  string(APPEND solver_flags " -fsanitize=address,undefined")
else()
  string(APPEND solver_flags " -static")
endif()
configure_file(build_facts.h.in build_facts.h @ONLY ESCAPE_QUOTES)
add_custom_target(commit_header BYPRODUCTS commit.h VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=commit.h
          -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake)
add_dependencies(headroom_bench commit_header)
target_include_directories(headroom_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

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
