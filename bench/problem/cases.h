// Inputs on disk, with their answers.
#ifndef HEADROOM_CASES_H
#define HEADROOM_CASES_H

#include "base/words.h"
#include "kit.h"

typedef struct Case {
  const char *name;
  const char *path; // absolute
  uint32_t length;
  int64_t answer;
} Case;

typedef LIST_OF(Case) Cases;

// These write into the scratch folder, and take the answer from the reference.
Case case_of_instance(const Kit *kit, const Instance *instance, const char *name);

// Each is generated once, however often it is asked for.
Case case_of_shape(const Kit *kit, const Shape *shape, uint32_t length, uint64_t seed);

// Deletes the files of case_of_shape, which can be large.
void cases_discard(void);

Cases cases_of_examples(const Kit *kit);

// Every NAME.in of a folder, with the answer in NAME.out, NAME.ok or NAME.ans. Exits if there is no
// test, or if one lacks its answer or is refused.
Cases cases_of_folder(const Kit *kit, const char *folder);

// Makes a new stream write in large pieces, as copying a file does. Linux caches a file in pieces
// as large as the writes that made it, and reads small ones back more slowly. For one stream at a
// time.
void write_in_large_pieces(FILE *stream);
void instance_save(const Kit *kit, const Instance *instance, const char *path);

// Reads a file as the solvers do. Exits if they would refuse it.
Instance instance_load(const Kit *kit, const char *path);

#endif
