#include "entry/entry.h"

int next_byte(FILE *file) {
#ifdef __linux__
  return getc_unlocked(file);
#else
  return getc(file);
#endif
}
