// Running an implementation on an input in memory, and holding it to an answer.
#ifndef HEADROOM_TESTS_KERNELS_H
#define HEADROOM_TESTS_KERNELS_H

#include "support/suite.h"

enum { UNEVEN_BLOCKS = 0 };

// Each block ends at a guard page, and overwrites the one before.
Outcome run_in_blocks(const Instance *instance, Kernel *kernel, size_t block_size);

// False where the implementation refuses the length, or would take long over it.
bool within_reach(const Impl *impl, uint32_t length);

// From its text, through the fastest reader of the implementation's level, which may be fused with
// it.
void assert_agrees_when_read(Variant variant, const Instance *instance);

void assert_answer(Variant variant, const Instance *instance, int64_t answer);
void assert_agrees_with_reference(Variant variant, const Instance *instance, size_t block_size);

#endif
