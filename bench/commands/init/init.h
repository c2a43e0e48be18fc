// A first problem to edit.
#ifndef HEADROOM_INIT_H
#define HEADROOM_INIT_H

#include "base/base.h"

typedef enum Template { TEMPLATE_SOLUTIONS, TEMPLATE_KERNELS } Template;

// Writes a small working problem into a folder that is new or empty.
void package_init(const char *folder, Template template, Error *error);

#endif
