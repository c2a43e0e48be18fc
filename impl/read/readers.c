#include "read/readers.h"

#include <string.h>

#include "kernel.h"

const Reader readers[] = {
    {"scanf", "one fscanf a number", scan_scanf, CPU_BASELINE},
    {"getchar", "a byte at a time through stdio, unlocked", scan_getchar, CPU_BASELINE},
    {"buffered", "a byte at a time from its own buffer", scan_buffered, CPU_BASELINE},
    {"mmap", "a byte at a time from a mapping of the file", scan_mmap, CPU_BASELINE},
    {"swar", "eight bytes at a time in a 64-bit register", scan_swar, CPU_BASELINE},
    {"avx2", "eight numbers at a time, through slots", X86_ONLY(scan_avx2), CPU_AVX2},
    {"sieve", "a number at every place, then only the real ones", X86_ONLY(scan_sieve), CPU_AVX2},
    {"avx512", "up to 32 numbers at a time, in registers", X86_ONLY(scan_avx512), CPU_AVX512},
};
const size_t reader_count = COUNT_OF(readers);

const Reader *reader_named(const char *name) {
  for (size_t i = 0; i < reader_count; i++) {
    if (strcmp(readers[i].name, name) == 0) {
      return &readers[i];
    }
  }
  return NULL;
}

const Reader *reader_default(CpuLevel level) {
  const Reader *reader = &readers[reader_count - 1];
  while (reader > readers && reader->needs > level) {
    reader--;
  }
  return reader;
}
