# The Debian package, from `cpack` in the build folder. The programs find each other in their own
# folder and embed everything else, so an installed copy may be moved.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The headroom developers")
set(CPACK_PACKAGE_DESCRIPTION
  "Measures readers and implementations of three contest problems against a judge's
time and memory limits, checks every answer that it times, and writes a report.
It does the same for any problem in a folder or in an ICPC, Polygon or Library
Checker package, judges other solutions, and exports its own as C files.")
set(CPACK_STRIP_FILES OFF) # valgrind counts inside a function that it finds by name
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# `judge` and `limit` compile the solutions that they are given, and `regress` builds a checkout.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "hyperfine, gnuplot-nox | gnuplot, valgrind, gcc, g++, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, cmake, make")

install(DIRECTORY docs/ TYPE DOC)
include(CPack)
