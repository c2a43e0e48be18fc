# A layer of bench/: a library of the C files in one folder, less those named after EXCEPT. It can
# include its own headers and those of what it SEES, and no others, because each layer is reached
# through a folder that holds only links to its headers. What it KEEPS is not passed on to later
# layers. The library is named after the last part of the folder, unless a TARGET is given.
function(headroom_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" TARGET "SEES;KEEPS;EXCEPT")
  if(NOT layer_TARGET)
    get_filename_component(name ${folder} NAME)
    set(layer_TARGET headroom_${name})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.c)
  list(TRANSFORM layer_EXCEPT PREPEND ${folder}/)
  list(REMOVE_ITEM sources ${layer_EXCEPT})
  add_library(${layer_TARGET} STATIC ${sources})
  target_link_libraries(${layer_TARGET} PUBLIC ${layer_SEES} PRIVATE ${layer_KEEPS})
  headroom_expose(${layer_TARGET} PUBLIC bench ${folder}/*.h)
endfunction()

# Lets a target include the headers that match a pattern, by their paths in the project's folder
# `root`, and nothing that lies beside them.
function(headroom_expose target scope root pattern)
  set(root ${PROJECT_SOURCE_DIR}/${root})
  set(view ${PROJECT_BINARY_DIR}/bench/views/${target})
  file(MAKE_DIRECTORY ${view})
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${pattern})
  foreach(header IN LISTS headers)
    get_filename_component(folder ${view}/${header} DIRECTORY)
    file(MAKE_DIRECTORY ${folder})
    # Made aside and renamed, since a linter may be reading through it.
    file(CREATE_LINK ${root}/${header} ${view}/new SYMBOLIC)
    file(RENAME ${view}/new ${view}/${header})
  endforeach()
  target_include_directories(${target} ${scope} ${view})
endfunction()
