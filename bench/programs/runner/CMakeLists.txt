# What needs only libc. bench/CMakeLists.txt adds Google Benchmark.
add_library(headroom_workload STATIC request.c runner.c builtin/lookup.c builtin/parts.c
  builtin/samples.c)
headroom_expose(headroom_workload PUBLIC bench programs/runner/*.h)
headroom_expose(headroom_workload PUBLIC bench programs/runner/builtin/*.h)
target_link_libraries(headroom_workload PUBLIC headroom_inputs)

headroom_program(headroom-probe STATIC builtin/probe.c)
target_link_libraries(headroom-probe PRIVATE headroom_workload)

add_library(headroom_inject OBJECT builtin/inject.c)
target_link_libraries(headroom_inject PRIVATE headroom_impl)
if(HEADROOM_INJECTIONS) # set by the gate's self-test
  get_property(problems GLOBAL PROPERTY HEADROOM_PROBLEMS)
  foreach(problem IN LISTS problems)
    target_sources(${problem} PRIVATE $<TARGET_OBJECTS:headroom_inject>)
    target_link_options(${problem} PRIVATE LINKER:--wrap=main)
  endforeach()
elseif(HEADROOM_SOLVERS_ONLY)
  set_target_properties(headroom_inject PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
