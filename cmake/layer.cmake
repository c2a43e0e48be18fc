# A layer of bench/: a library of the C files in one folder, less those named after EXCEPT. It can
# include its own headers and those of what it SEES, and no others, because each layer is reached
# through a folder that holds only a link to it. What it KEEPS is not passed on to later layers.
function(headroom_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" TARGET "SEES;KEEPS;EXCEPT")
  if(NOT layer_TARGET)
    set(layer_TARGET headroom_${name})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.c)
  list(TRANSFORM layer_EXCEPT PREPEND ${name}/)
  list(REMOVE_ITEM sources ${layer_EXCEPT})
  add_library(${layer_TARGET} STATIC ${sources})
  target_link_libraries(${layer_TARGET} PUBLIC ${layer_SEES} PRIVATE ${layer_KEEPS})
  headroom_expose(${layer_TARGET} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/${name})
endfunction()

# Lets a target include one file or folder, and nothing that lies beside it.
function(headroom_expose target scope path)
  get_filename_component(name ${path} NAME)
  set(view ${PROJECT_BINARY_DIR}/bench/views/${name})
  file(MAKE_DIRECTORY ${view})
  # Made aside and renamed, since a linter may be reading through it.
  file(CREATE_LINK ${path} ${view}/new SYMBOLIC)
  file(RENAME ${view}/new ${view}/${name})
  target_include_directories(${target} ${scope} ${view})
endfunction()
