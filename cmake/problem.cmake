# Adds the named files of a folder to a target, and refuses a C file there that is not named.
function(headroom_folder_sources target folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1.c" OUTPUT_VARIABLE sources)
  file(GLOB unnamed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.c)
  list(REMOVE_ITEM unnamed ${sources})
  if(unnamed)
    message(FATAL_ERROR "Nothing builds ${unnamed}: name it in ${CMAKE_CURRENT_LIST_FILE}")
  endif()
  target_sources(${target} PRIVATE ${sources})
endfunction()

# A problem's library of implementations, and its solver.
function(headroom_problem problem)
  add_library(headroom_${problem} STATIC)
  headroom_folder_sources(headroom_${problem} ${problem} table ${ARGN})
  target_link_libraries(headroom_${problem} PUBLIC headroom_impl)

  headroom_program(${problem} STATIC program/main.c)
  target_compile_definitions(${problem} PRIVATE PROBLEM=${problem}_problem)
  target_link_libraries(${problem} PRIVATE headroom_program headroom_${problem})
  set_property(GLOBAL APPEND PROPERTY HEADROOM_PROBLEMS ${problem})
endfunction()
