// What the build of a user's kernel adds to that of a program. headroom carries these files, so an
// installed copy needs only a compiler.
#ifndef HEADROOM_KERNEL_BUILD_H
#define HEADROOM_KERNEL_BUILD_H

#include "base/base.h"

typedef struct EmbeddedFile {
  const unsigned char *bytes;
  size_t size;
} EmbeddedFile;

extern const EmbeddedFile runner_library;
extern const EmbeddedFile runner_shim;

// The problem's flags, as a kernel gets them.
Words kernel_flags(Words flags);
// The folder that holds <headroom.h>.
const char *kernel_header_folder(void);
// What follows its sources.
Words kernel_link_options(void);
// Changes to its environment.
Words kernel_environment(void);
uint64_t digest_runner(uint64_t digest);

#endif
