// Writing a solver's answer. Each function returns false with the cause in errno.
#ifndef HEADROOM_ANSWER_H
#define HEADROOM_ANSWER_H

#include <stdbool.h>
#include <stdint.h>

bool answer_write(int fd, int64_t answer);

// A failure leaves an existing file as it was.
bool answer_save(const char *path, int64_t answer);

#endif
