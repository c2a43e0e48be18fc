add_library(headroom_workload STATIC workload.c)
headroom_expose(headroom_workload PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(headroom_workload PUBLIC headroom_inputs)

headroom_program(headroom-probe STATIC probe.c lookup.c measure.c samples.c)
target_link_libraries(headroom-probe PRIVATE headroom_workload)

if(HEADROOM_PLANTS) # set by the gate's self-test
  get_property(problems GLOBAL PROPERTY HEADROOM_PROBLEMS)
  foreach(problem IN LISTS problems)
    target_sources(${problem} PRIVATE plant.c)
    target_link_options(${problem} PRIVATE LINKER:--wrap=main)
  endforeach()
endif()
