#include "program/arguments.h"

#include <getopt.h>
#include <stdlib.h>

#include "cpu_cap.h"

static void print_impls(FILE *stream, const Problem *problem) {
  for (size_t i = 0; i < problem->impl_count; i++) {
    fprintf(stream, "%s%s", problem->impls[i].name, i + 1 < problem->impl_count ? ", " : "\n");
  }
}

static void print_readers(FILE *stream) {
  for (size_t i = 0; i < reader_count; i++) {
    fprintf(stream, "%s%s", readers[i].name, i + 1 < reader_count ? ", " : "\n");
  }
}

static void print_help(const Problem *problem) {
  printf("usage: %s [--impl NAME] [--reader NAME] [FILE|-]\n\n%s: %s.\n", problem->name,
         problem->name, problem->summary);
  printf("Given a file or '-', prints the answer. With neither, reads %s.in and writes %s.out.\n"
         "The default is the fastest pair that this CPU runs.\n\n  --impl NAME    ",
         problem->file_stems[0], problem->file_stems[0]);
  print_impls(stdout, problem);
  printf("  --reader NAME  ");
  print_readers(stdout);
  printf("\nexample: headroom gen %s random | %s --impl %s -\n", problem->name, problem->name,
         problem->reference);
}

_Noreturn static void exit_after_printing(void) {
  exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_REFUSED);
}

// A path asked for by name never falls back: its timings would describe other code.
static void require_level(const Problem *problem, const char *name, CpuLevel needs) {
  if (needs > cpu_level()) {
    fprintf(stderr, "%s: '%s' needs %s, which %s; leave the option out for the default\n",
            problem->name, name, cpu_level_name(needs),
            needs > cpu_detect() ? "this CPU lacks" : "HEADROOM_CPU rules out");
    exit(EXIT_REFUSED);
  }
}

static const Impl *choose_impl(const Problem *problem, const char *name) {
  const Impl *const impl = impl_named(problem, name);
  if (impl == NULL) {
    fprintf(stderr, "%s: unknown implementation '%s'; choose from ", problem->name, name);
    print_impls(stderr, problem);
    exit(EXIT_REFUSED);
  }
  require_level(problem, name, impl->needs);
  return impl;
}

static const Reader *choose_reader(const Problem *problem, const char *name) {
  const Reader *const reader = reader_named(name);
  if (reader == NULL) {
    fprintf(stderr, "%s: unknown reader '%s'; choose from ", problem->name, name);
    print_readers(stderr);
    exit(EXIT_REFUSED);
  }
  require_level(problem, name, reader->needs);
  return reader;
}

Arguments parse_arguments(const Problem *problem, int argc, char **argv) {
  static const struct option options[] = {
      {"impl", required_argument, NULL, 'i'},
      {"reader", required_argument, NULL, 'r'},
      {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'v'},
      {0},
  };
  if (!cpu_cap_is_valid(problem->name)) {
    exit(EXIT_REFUSED);
  }
  Arguments arguments = {.reader = reader_default(cpu_level())};
  for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
    if (option == 'i') {
      arguments.impl = choose_impl(problem, optarg);
    } else if (option == 'r') {
      arguments.reader = choose_reader(problem, optarg);
    } else if (option == 'h') {
      print_help(problem);
      exit_after_printing();
    } else if (option == 'v') {
      printf("%s (headroom) %s\n", problem->name, HEADROOM_VERSION);
      exit_after_printing();
    } else {
      exit(EXIT_REFUSED); // getopt_long has named the option
    }
  }
  if (argc - optind > 1) {
    fprintf(stderr, "%s: found %d files, expected one\n", problem->name, argc - optind);
    exit(EXIT_REFUSED);
  }
  arguments.path = optind < argc ? argv[optind] : NULL;
  return arguments;
}
