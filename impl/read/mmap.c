// The byte loop of `buffered` over a mapping of the whole file. It saves the kernel's copy, pays
// for page faults instead, and adds the file to the program's resident memory.
#include <sys/mman.h>

#include "read/scan.h"

size_t scan_mmap(Input *input, Range range, uint32_t *values, size_t wanted) {
  if (input->mapping == NULL) {
    const uint64_t position = input_tell(input);
    if (!input->seekable || position >= input->size) {
      return 0;
    }
    uint8_t *const file =
        mmap(NULL, input->size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, input->fd, 0);
    if (file == MAP_FAILED) {
      return 0;
    }
    input->mapping = file;
    input->cursor = file + position;
    input->end = file + input->size;
    input->offset = input->size;
    input->exhausted = true;
  }
  return scan_buffered(input, range, values, wanted);
}
