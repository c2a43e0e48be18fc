#include "support/guarded.h"

#include <sys/mman.h>
#include <unistd.h>

#include "support/require.h"

void *guarded_start(Guarded *guarded) {
  if (guarded->memory == NULL) {
    const size_t page = (size_t)getpagesize();
    uint8_t *const whole =
        mmap(NULL, GUARDED_SIZE + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(whole != MAP_FAILED, "mmap");
    guarded->memory = whole + page;
    require(mprotect(guarded->memory, GUARDED_SIZE, PROT_READ | PROT_WRITE) == 0, "mprotect");
  }
  return guarded->memory;
}

void *guarded_end(Guarded *guarded, size_t size) {
  require(size <= GUARDED_SIZE, "guarded_end");
  return (uint8_t *)guarded_start(guarded) + GUARDED_SIZE - size;
}
