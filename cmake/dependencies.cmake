# The libraries of the measuring side. A missing one is named with its Debian package.
find_package(PkgConfig)
if(NOT PkgConfig_FOUND)
  message(FATAL_ERROR "pkg-config is missing: apt-get install pkg-config")
endif()

# A third argument is the oldest version that will do.
macro(headroom_require module package)
  pkg_check_modules(${module} IMPORTED_TARGET ${module})
  if(NOT ${module}_FOUND)
    message(FATAL_ERROR "${module} is missing: apt-get install ${package}")
  elseif(${module}_VERSION VERSION_LESS "${ARGN}")
    message(FATAL_ERROR "${module} ${${module}_VERSION} is too old: headroom needs ${ARGN} or later")
  endif()
endmacro()

if(NOT HEADROOM_SOLVERS_ONLY)
  headroom_require(benchmark libbenchmark-dev 1.7.0)
  headroom_require(jansson libjansson-dev)
  headroom_require(md4c-html libmd4c-html0-dev)
endif()
if(BUILD_TESTING)
  headroom_require(cmocka libcmocka-dev)
endif()
