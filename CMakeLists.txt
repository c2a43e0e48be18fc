cmake_minimum_required(VERSION 3.21)

# Judges build with -O2, so that is what Release means here.
set(CMAKE_C_FLAGS_RELEASE "-O2" CACHE STRING "C flags of a Release build")
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "C++ flags of a Release build")
project(headroom VERSION 1.0.0 LANGUAGES C
  DESCRIPTION "Benchmarks of contest solutions against a judge's limits")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ON)
option(HEADROOM_WERROR "Treat warnings as errors" OFF)
option(HEADROOM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(HEADROOM_SOLVERS_ONLY "Build only what needs nothing but libc: solvers and the probe" OFF)

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
add_subdirectory(impl)
add_subdirectory(inputs)
add_subdirectory(bench/probe)

if(NOT HEADROOM_SOLVERS_ONLY)
  enable_language(CXX)
  include(cmake/dependencies.cmake)
  add_subdirectory(bench)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
