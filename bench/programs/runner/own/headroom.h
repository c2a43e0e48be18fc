// What a kernel is: one function, which headroom times alone. See docs/formats.md.
#ifndef HEADROOM_H
#define HEADROOM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// It is read-only.
typedef struct HeadroomInput {
  const int64_t *numbers; // every whole number of the input, in order
  size_t count;
  const char *text; // the input itself, followed by a zero byte
  size_t size;
} HeadroomInput;

// You write this. It returns a digest of its answer, on which all of a problem's kernels must
// agree. It is called many times, so it must free what it allocates and remember nothing.
uint64_t headroom_kernel(const HeadroomInput *input);

// Your kernel may call this. What came before it in that call is set-up, and is not measured.
void headroom_start(void);

#ifdef __cplusplus
}
#endif

#endif
