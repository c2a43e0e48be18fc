// For the gate's self-test only: lets a solver take faults of known size, as the probe does. The
// linker's --wrap sends the call of main here.
//
//   SOLVER [--spin TURNS | --spin-in-child TURNS | --spin-after-exec TURNS | --touch KIB]
//   ARGUMENT...
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef int Main(int argc, char **argv);
typedef void Fault(uint64_t amount);

Main solver_main __asm__("__real_main");
Main injected_main __asm__("__wrap_main");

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

static void spin_in_child(uint64_t turns) {
  if (fork() == 0) {
    spin(turns);
    _exit(0);
  }
  wait(NULL);
}

static Fault *fault_named(const char *option) {
  if (strcmp(option, "--spin") == 0) {
    return spin;
  }
  if (strcmp(option, "--spin-in-child") == 0) {
    return spin_in_child;
  }
  return strcmp(option, "--touch") == 0 ? touch : NULL;
}

int injected_main(int argc, char **argv) {
  const char *const option = argc < 3 ? "" : argv[1];
  if (strcmp(option, "--spin-after-exec") == 0) {
    argv[1][strlen("--spin")] = '\0';
    return execv(argv[0], argv);
  }
  Fault *const fault = fault_named(option);
  if (fault == NULL) {
    return solver_main(argc, argv);
  }
  fault(strtoull(argv[2], NULL, 10));
  argv[2] = argv[0];
  return solver_main(argc - 2, argv + 2);
}
