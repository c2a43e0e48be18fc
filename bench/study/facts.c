// The machine, the build and the tools. No host name and no path goes into the results.
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "build_facts.h"
#include "commit.h"
#include "cpu_cap.h"
#include "study/seats.h"

static const char *cpu_field(Words lines, const char *label) {
  FOR_EACH(line, lines) {
    const char *const colon = strchr(*line, ':');
    if (colon != NULL && same_text(trim(copy_text(*line, (size_t)(colon - *line))), label)) {
      return trim(colon + 1);
    }
  }
  return NULL;
}

// A virtual machine may give only the brand, so the family and model go with it.
static const char *cpu_name(const char *architecture) {
  const Words lines = split(is_file("/proc/cpuinfo") ? read_file("/proc/cpuinfo") : "", "\n");
  const char *const name = cpu_field(lines, "model name");
  const char *const family = cpu_field(lines, "cpu family");
  const char *const model = cpu_field(lines, "model");
  if (name != NULL && family != NULL && model != NULL) {
    return format("%s (family %s, model %s)", name, family, model);
  }
  return name != NULL ? name : format("%s", architecture);
}

static const char *without_paths(const char *flags) {
  Words kept = {0};
  const Words words = split_blanks(flags);
  FOR_EACH(word, words) {
    const size_t before_path = strcspn(*word, "/");
    APPEND(kept,
           format("%.*s%s", (int)before_path, *word, (*word)[before_path] != '\0' ? "PATH" : ""));
  }
  return join(kept, " ");
}

static const char *google_benchmark_version(void) {
  const Command command = {WORDS(sibling_program("headroom-micro"), "--version"), .seconds = 20};
  const Words said = split_blanks(tool_run(&command, "libbenchmark-dev"));
  return said.count > 0 ? said.items[said.count - 1] : NULL;
}

void record_facts(Results *results) {
  struct utsname system;
  uname(&system);
  const char **const facts = results->facts;
  facts[FACT_CPU] = cpu_name(system.machine);
  facts[FACT_CPU_LEVEL] = cpu_level_name(cpu_level());
  facts[FACT_CORES] = format("%ld", sysconf(_SC_NPROCESSORS_ONLN));
  facts[FACT_SYSTEM] =
      format("%s %.*s %s", system.sysname, (int)strspn(system.release, "0123456789."),
             system.release, system.machine);
  facts[FACT_VERSION] = HEADROOM_VERSION;
  facts[FACT_COMMIT] = HEADROOM_COMMIT;
  facts[FACT_COMPILER] = HEADROOM_COMPILER;
  facts[FACT_FLAGS] = without_paths(HEADROOM_FLAGS);
  facts[FACT_GOOGLE_BENCHMARK] = google_benchmark_version();
  facts[FACT_HYPERFINE] = hyperfine_version();
  facts[FACT_VALGRIND] = results->quick ? NULL : tool_version("valgrind", "valgrind");
}
