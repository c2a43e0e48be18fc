#include "cpu_cap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *cpu_level_name(CpuLevel level) {
  static const char *const names[] = {"baseline", "avx2", "avx512"};
  return names[level];
}

static bool read_cpu_cap(CpuLevel *cap) {
  const char *const name = getenv("HEADROOM_CPU");
  for (CpuLevel level = CPU_BASELINE; name != NULL && level <= CPU_AVX512; level++) {
    if (strcmp(name, cpu_level_name(level)) == 0) {
      *cap = level;
      return true;
    }
  }
  *cap = CPU_AVX512;
  return name == NULL || name[0] == '\0';
}

bool cpu_cap_is_valid(const char *program) {
  CpuLevel cap;
  if (read_cpu_cap(&cap)) {
    return true;
  }
  fprintf(stderr, "%s: HEADROOM_CPU is '%s', expected baseline, avx2 or avx512\n", program,
          getenv("HEADROOM_CPU"));
  return false;
}

CpuLevel cpu_level(void) {
  CpuLevel cap;
  read_cpu_cap(&cap);
  const CpuLevel detected = cpu_detect();
  return detected < cap ? detected : cap;
}
