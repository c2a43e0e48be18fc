#include "tva/batch.h"
#include "tva/wide.h"

typedef struct Stored {
  Source source; // first, so that `next` can find the rest
  Block block;
} Stored;

static Block next_stored(Source *source) { return ((Stored *)source)->block; }

// Values too large for the batch tree go to the Fenwick tree: a file has no room for the wide one.
Outcome wide_avx2_solve(Header header, Sequence sequence) {
  Stored stored = {{next_stored}, {sequence.values, sequence.count}};
  return tva_fenwick(header, &stored.source);
}

// A file takes no huge page, so it has none to avoid.
Outcome batch_small_first(Header header, Source *source, Kernel *otherwise) {
  return otherwise(header, source);
}
