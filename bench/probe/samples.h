// The probe's inputs. A raw file holds the length, the parameter and the values as 32-bit words, so
// that a kernel can be fed without trusting, or waiting for, any reader.
#ifndef HEADROOM_SAMPLES_H
#define HEADROOM_SAMPLES_H

#include "kit.h"

// Writes one input twice: as text to STEM.in, and raw to STEM.raw.
void sample_write(const Kit *kit, const Instance *instance, const char *stem);

// Raw if the path ends in ".raw", and text otherwise.
Instance sample_load(const Problem *problem, const char *path);

#endif
