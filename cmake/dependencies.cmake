# The libraries of the measuring side. A missing one is named with its Debian package.
find_package(PkgConfig)
if(NOT PkgConfig_FOUND)
  message(FATAL_ERROR "pkg-config is missing: apt-get install pkg-config")
endif()

macro(headroom_require module package)
  pkg_check_modules(${module} IMPORTED_TARGET ${module})
  if(NOT ${module}_FOUND)
    message(FATAL_ERROR "${module} is missing: apt-get install ${package}")
  endif()
endmacro()

headroom_require(benchmark libbenchmark-dev)
headroom_require(jansson libjansson-dev)
headroom_require(md4c-html libmd4c-html0-dev)
if(BUILD_TESTING)
  headroom_require(cmocka libcmocka-dev)
endif()
