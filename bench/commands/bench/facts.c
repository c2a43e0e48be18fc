// The machine, the build and the tools. No host name and no path goes into the results.
#include <string.h>
#include <sys/prctl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "commands/bench/measurement.h"
#include "commit.h"
#include "cpu_cap.h"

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
  const Words words = split_blanks(flags);
  FOR_EACH(word, words) {
    if (strchr(*word, '/') != NULL) {
      *word = format("%.*sPATH", (int)strcspn(*word, "/"), *word);
    }
  }
  return join(words, " ");
}

static const char *google_benchmark_version(Error *error) {
  const Command command = {.words = WORDS(sibling_program("headroom-micro"), "--version"),
                           .seconds = 20};
  const Words said = split_blanks(tool_run(&command, "libbenchmark-dev", error));
  return said.count > 0 ? said.items[said.count - 1] : NULL;
}

// A file under /sys holds one value, or all the choices with the one in force in brackets.
static const char *system_setting(const char *path) {
  char line[256] = {0};
  FILE *const stream = fopen(path, "re");
  const bool known = stream != NULL && fgets(line, sizeof line, stream) != NULL;
  if (stream != NULL) {
    fclose(stream);
  }
  const char *const chosen = strchr(line, '[') != NULL ? strchr(line, '[') + 1 : line;
  return known ? copy_text(chosen, strcspn(chosen, "]\n")) : "none";
}

// Those that move figures while the machine and the build stay the same.
static void record_settings(const char **facts) {
  const char *const tunables = getenv("GLIBC_TUNABLES");
  char libc[64] = "unknown";
  confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
  facts[FACT_HUGE_PAGES] = prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0) > 0
                               ? "off for this process"
                               : system_setting("/sys/kernel/mm/transparent_hugepage/enabled");
  facts[FACT_HUGE_PAGE_DEFRAG] = system_setting("/sys/kernel/mm/transparent_hugepage/defrag");
  facts[FACT_GOVERNOR] = system_setting("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
  facts[FACT_SMT] =
      same_text(system_setting("/sys/devices/system/cpu/smt/active"), "1") ? "on" : "off";
  facts[FACT_LIBC] = format("%s", libc);
  facts[FACT_LIBC_TUNABLES] =
      tunables != NULL && *tunables != '\0' ? without_paths(tunables) : "none";
}

// Those that built the programs.
static void record_toolchains(const char **facts, Tasks tasks) {
  Words versions = {0};
  Words commands = {0};
  FOR_EACH(task, tasks) {
    FOR_EVERY(program, task->programs) {
      if (program_available(program) && program->build.tool_version != NULL) {
        words_add_once(&versions, program->build.tool_version);
        words_add_once(&commands, without_paths(program->build.command));
      }
    }
  }
  facts[FACT_COMPILER] = versions.count > 0 ? join(versions, "; ") : NULL;
  facts[FACT_FLAGS] = commands.count > 0 ? join(commands, "; ") : NULL;
}

void record_facts(Results *results, Tasks tasks, Error *error) {
  struct utsname system;
  uname(&system);
  const char **const facts = results->facts;
  facts[FACT_CPU] = cpu_name(system.machine);
  facts[FACT_CPU_LEVEL] = cpu_level_name(cpu_level());
  facts[FACT_CORES] = format("%ld", sysconf(_SC_NPROCESSORS_ONLN));
  facts[FACT_SYSTEM] =
      format("%s %.*s %s", system.sysname, (int)strspn(system.release, "0123456789."),
             system.release, system.machine);
  record_settings(facts);
  facts[FACT_VERSION] = HEADROOM_VERSION;
  facts[FACT_COMMIT] = HEADROOM_COMMIT;
  facts[FACT_HYPERFINE] = hyperfine_version(error);
  record_toolchains(facts, tasks);
  if (has_parts(tasks) || ANY(task, tasks, task.outline.of_kernels)) { // only they need these two
    facts[FACT_GOOGLE_BENCHMARK] = google_benchmark_version(error);
    facts[FACT_VALGRIND] = results->quick ? NULL : tool_version("valgrind", "valgrind", error);
  }
}
