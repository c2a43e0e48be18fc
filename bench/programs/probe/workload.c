#include "programs/probe/workload.h"

#include <malloc.h>
#include <unistd.h>

#include "solve.h"

void allocate_as_a_new_process(void) {
  enum { GLIBC_DEFAULT = 128 * 1024 }; // once set, it no longer adapts to what was freed
  mallopt(M_MMAP_THRESHOLD, GLIBC_DEFAULT);
  mallopt(M_TRIM_THRESHOLD, GLIBC_DEFAULT);
  malloc_trim(0);
}

void allocate_with_reuse(void) {
  enum { KEPT_BYTES = 16 << 20 };
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
}

uint64_t checksum_values(uint64_t checksum, const uint32_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    checksum = (checksum + values[i] + 1) * UINT64_C(0x9E3779B97F4A7C15);
  }
  return checksum;
}

bool read_alone(const Problem *problem, Scan *scan, int fd, uint64_t *checksum) {
  static Reading reading;
  lseek(fd, 0, SEEK_SET);
  reading_open(&reading, fd, scan);
  Header header;
  if (read_header(problem, &reading, &header)) {
    Source *const source = reading_values(&reading, &problem->value, header.length);
    for (Block block; (block = source->next(source)).count > 0;) {
      if (checksum != NULL) {
        *checksum = checksum_values(*checksum, block.values, block.count);
      }
    }
  }
  const bool accepted = reading_finish(&reading);
  reading_close(&reading);
  return accepted;
}
