#include "process/machine.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>

static const char *system_file(const char *path) {
  return is_readable_file(path) ? read_file(path) : "";
}

// The numbers in a file of the container's control group. Each is 0 for "max", or with no such
// file.
static uint64_t group_number(const char *name, size_t place) {
  const Words words = split_blanks(system_file(path_join("/sys/fs/cgroup", name)));
  return place < words.count ? strtoull(words.items[place], NULL, 10) : 0;
}

cpu_set_t allowed_cpus(void) {
  cpu_set_t allowed = {0};
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    CPU_SET(0, &allowed);
  }
  return allowed;
}

size_t usable_cpus(void) {
  const cpu_set_t allowed = allowed_cpus();
  const size_t count = (size_t)CPU_COUNT(&allowed);
  const uint64_t quota = group_number("cpu.max", 0);
  const uint64_t period = group_number("cpu.max", 1);
  return quota > 0 && period > 0 ? SMALLER(count, LARGER(quota / period, 1)) : count;
}

uint64_t available_memory_kib(void) {
  static const char label[] = "MemAvailable:";
  const char *const line = strstr(system_file("/proc/meminfo"), label);
  const uint64_t machine_kib = line != NULL ? strtoull(line + strlen(label), NULL, 10) : UINT64_MAX;
  const uint64_t group_kib = group_number("memory.max", 0) / 1024;
  return group_kib > 0 ? SMALLER(machine_kib, group_kib) : machine_kib;
}

uint64_t data_cache_kib(uint32_t level) {
  const char *const caches = "/sys/devices/system/cpu/cpu0/cache";
  FOR_EVERY(name, list_folder(caches)) {
    const char *const cache = path_join(caches, name);
    if (strtoul(system_file(path_join(cache, "level")), NULL, 10) == level &&
        !starts_with(system_file(path_join(cache, "type")), "Instruction")) {
      return strtoull(system_file(path_join(cache, "size")), NULL, 10);
    }
  }
  return 0;
}

uint64_t cpu_digest(void) {
  static uint64_t digest;
  if (digest == 0) {
    const Words fields = WORDS("model", "cache size", "flags", "Features", "CPU part");
    FOR_EVERY(line, split(system_file("/proc/cpuinfo"), "\n")) {
      if (ANY(field, fields, starts_with(line, field))) {
        digest = digest_text(digest, line);
      }
    }
  }
  return digest;
}

uint64_t instrument_digest(void) {
  static uint64_t digest;
  if (digest == 0) {
    struct utsname system = {0};
    struct rlimit stack = {0};
    uname(&system);
    getrlimit(RLIMIT_STACK, &stack);
    digest = digest_text(digest_text(cpu_digest(), setting_of("HEADROOM_CPU")), system.release);
    digest = digest_file(digest_number(digest, stack.rlim_max), "/proc/self/exe");
    digest = digest_file(digest, sibling_program("headroom-launch"));
  }
  return digest;
}
