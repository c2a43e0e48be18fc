#include "problem/pairs.h"

#include "base/files.h"
#include "cpu_cap.h"

Pairs pairs_of(const Kit *kit) {
  Pairs pairs = {0};
  for (size_t i = 0; i < kit->problem->impl_count; i++) {
    for (size_t j = 0; j < reader_count; j++) {
      APPEND(pairs, (Pair){kit, &kit->problem->impls[i], &readers[j]});
    }
  }
  return pairs;
}

Pair default_pair(const Kit *kit) {
  const Problem *const problem = kit->problem;
  return (Pair){kit, impl_default(problem, cpu_level(), problem->length.statement.max),
                reader_default(cpu_level())};
}

bool pair_available(Pair pair) {
  return pair.impl->needs <= cpu_level() && pair.reader->needs <= cpu_level();
}

const char *pair_name(Pair pair) { return format("%s+%s", pair.impl->name, pair.reader->name); }

Command pair_command(Pair pair, const char *path) {
  return (Command){.words = WORDS(sibling_program(pair.kit->problem->name), "--impl",
                                  pair.impl->name, "--reader", pair.reader->name, path)};
}
