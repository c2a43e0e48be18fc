// For the gate's self-test only: lets a solver take faults of known size, as the probe does. The
// linker's --wrap sends the call of main here.
//
//   SOLVER [--spin TURNS | --touch KIB] ARGUMENT...
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef int Main(int argc, char **argv);

Main solver_main __asm__("__real_main");
Main planted_main __asm__("__wrap_main");

static void spin(uint64_t turns) {
  for (; turns > 0; turns--) {
    __asm__ volatile("");
  }
}

static void touch(uint64_t kib) {
  static volatile char ballast[1536][1024]; // too small for a huge page
  for (uint64_t i = 0; i < kib && i < sizeof ballast / sizeof *ballast; i++) {
    ballast[i][0] = 1;
  }
}

int planted_main(int argc, char **argv) {
  if (argc < 3 || (strcmp(argv[1], "--spin") != 0 && strcmp(argv[1], "--touch") != 0)) {
    return solver_main(argc, argv);
  }
  (strcmp(argv[1], "--spin") == 0 ? spin : touch)(strtoull(argv[2], NULL, 10));
  argv[2] = argv[0];
  return solver_main(argc - 2, argv + 2);
}
