#include "commands/regress/renames.h"

#include <ctype.h>
#include <math.h>

// As for git, half of a file must be the same.
static const double LEAST_LIKENESS = 0.5;

typedef LIST_OF(uint64_t) Digests;

static int compare_digests(const void *left, const void *right) {
  return ORDER_OF(*(const uint64_t *)left, *(const uint64_t *)right);
}

static bool is_in_a_word(char byte) { return isalnum((uint8_t)byte) || byte == '_'; }

// A digest for each token with the one before it, sorted. Unlike lines, these outlast reformatting.
static Digests token_pairs(const Program *program) {
  Digests pairs = {0};
  uint64_t previous = 0;
  const char *const bytes = program->source.bytes;
  for (size_t start = 0, end = 1; start < program->source.size; start = end++) {
    while (end < program->source.size && is_in_a_word(bytes[start]) && is_in_a_word(bytes[end])) {
      end++;
    }
    if (!isspace((uint8_t)bytes[start])) {
      const uint64_t token = digest_bytes(0, bytes + start, end - start);
      APPEND(pairs, digest_number(digest_number(0, previous), token));
      previous = token;
    }
  }
  SORT(pairs, compare_digests);
  return pairs;
}

// From 0 for nothing in common to 1 for the same.
static double shared_part(Digests first, Digests second) {
  size_t shared = 0;
  for (size_t i = 0, j = 0; i < first.count && j < second.count;) {
    const int order = ORDER_OF(first.items[i], second.items[j]);
    shared += order == 0;
    i += order <= 0;
    j += order >= 0;
  }
  return shared > 0 ? 2 * (double)shared / (double)(first.count + second.count) : 0;
}

// One that keeps its name in another folder or language may have been written anew. So may one that
// is given as command lines, and so has no source to go by.
static double likeness(const Program *old, const Program *now) {
  Arena temporary;
  arena_begin(&temporary);
  const double shared = shared_part(token_pairs(old), token_pairs(now));
  arena_end(&temporary);
  const bool same_stem = same_text(stem_of(old->name), stem_of(now->name));
  const bool same_lines = old->source.size == 0 && now->source.size == 0 &&
                          same_text(old->build.command, now->build.command);
  return same_stem || same_lines ? fmax(shared, LEAST_LIKENESS) : shared;
}

Renames find_renames(Programs gone, Programs come) {
  Renames candidates = {0};
  FOR_EVERY(old, gone) {
    FOR_EVERY(now, come) {
      if (likeness(old, now) >= LEAST_LIKENESS) {
        APPEND(candidates, (Rename){.old = old, .now = now});
      }
    }
  }
  SORT_BY(each, candidates, -likeness(each.old, each.now));
  Renames renames = {0};
  FOR_EVERY(candidate, candidates) {
    if (!ANY(taken, renames, taken.old == candidate.old || taken.now == candidate.now)) {
      APPEND(renames, candidate);
    }
  }
  return renames;
}

// A pair of a kernel and a reader is no solution of its own, and one that should fail is not
// compared.
static Programs solutions_only_in(const Task *task, const Task *other) {
  Programs programs = {0};
  FOR_EVERY(program, task->programs) {
    if (program->reader.name == NULL && !is_meant_to_fail(program->impl.expected) &&
        find_program_in(other->programs, program->name) == NULL) {
      APPEND(programs, program);
    }
  }
  return programs;
}

Renames renames_between(const Task *old, const Task *now) {
  return find_renames(solutions_only_in(old, now), solutions_only_in(now, old));
}
