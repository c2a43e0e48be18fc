#include "support/kernels.h"

#include <inttypes.h>
#include <string.h>

#include "solve.h"
#include "support/feed.h"
#include "support/guarded.h"

typedef struct BlockSource {
  Source source;
  Block rest;
  size_t block_size;
  Random random;
} BlockSource;

static Block next_guarded_block(Source *source) {
  static Guarded memory;
  BlockSource *const blocks = (BlockSource *)source;
  size_t count = blocks->block_size;
  if (count == UNEVEN_BLOCKS) {
    count = random_between(&blocks->random, 1, BLOCK_CAPACITY >> random_next(&blocks->random) % 8);
  }
  count = count < blocks->rest.count ? count : blocks->rest.count;
  uint32_t *const values = guarded_end(&memory, count * sizeof *values);
  memcpy(values, blocks->rest.values, count * sizeof *values);
  blocks->rest.values += count;
  blocks->rest.count -= count;
  return (Block){values, count};
}

Outcome run_in_blocks(const Instance *instance, Kernel *kernel, size_t block_size) {
  BlockSource blocks = {{next_guarded_block},
                        {instance->values, instance->header.length},
                        block_size,
                        {DEFAULT_SEED}};
  return kernel(instance->header, &blocks.source);
}

bool within_reach(const Impl *impl, uint32_t length) {
  // An implementation declares a ceiling because it is quadratic.
  return impl_serves(impl, length) && (impl->max_length == 0 || length <= BLOCK_CAPACITY + 1);
}

static void assert_outcome(Outcome found, Outcome expected) {
  assert_true(found.solved && expected.solved);
  if (found.answer != expected.answer || found.surplus != expected.surplus) {
    fail_msg("found %" PRId64 " with a surplus of %" PRId64 ", expected %" PRId64 " with %" PRId64,
             found.answer, found.surplus, expected.answer, expected.surplus);
  }
}

void assert_answer(Variant variant, const Instance *instance, int64_t answer) {
  assert_outcome(run_in_blocks(instance, variant.impl->kernel, BLOCK_CAPACITY), solved(answer));
}

// A reference is held to the next rung, since it would always agree with itself.
static const Impl *judge_of(Variant variant, uint32_t length) {
  const Problem *const problem = variant.kit->problem;
  const Impl *const reference = impl_reference(problem, length);
  const Impl *const next = reference + 1;
  const bool has_next = next < problem->impls + problem->impl_count &&
                        next->needs == CPU_BASELINE && within_reach(next, length);
  return variant.impl == reference && has_next ? next : reference;
}

void assert_agrees_with_reference(Variant variant, const Instance *instance, size_t block_size) {
  assert_outcome(run_in_blocks(instance, variant.impl->kernel, block_size),
                 instance_run(instance, judge_of(variant, instance->header.length)->kernel));
}

void assert_agrees_when_read(Variant variant, const Instance *instance) {
  static Reading reading;
  const Problem *const problem = variant.kit->problem;
  Bytes text = bytes_of_instance(variant.kit, instance);
  Feed feed;
  feed_open(&feed, &text, AS_FILE);
  reading_open(&reading, feed.fd, reader_default(variant.impl->needs)->scan);
  Header header;
  assert_true(read_header(problem, &reading, &header));
  assert_outcome(
      variant.impl->kernel(header, reading_values(&reading, &problem->value, header.length)),
      instance_run(instance, judge_of(variant, header.length)->kernel));
  reading_close(&reading);
  feed_close(&feed);
  bytes_free(&text);
}
