#include "commands/compare/comparison.h"

bool same_machine(const Results *old_run, const Results *new_run) {
  return same_text(old_run->facts[FACT_CPU], new_run->facts[FACT_CPU]) &&
         same_text(old_run->facts[FACT_CORES], new_run->facts[FACT_CORES]) &&
         same_text(old_run->facts[FACT_SYSTEM], new_run->facts[FACT_SYSTEM]);
}

Words differing_settings(const Results *old_run, const Results *new_run) {
  const Fact facts[] = {FACT_CPU_LEVEL,     FACT_HUGE_PAGES, FACT_HUGE_PAGE_DEFRAG,
                        FACT_GOVERNOR,      FACT_SMT,        FACT_LIBC,
                        FACT_LIBC_TUNABLES, FACT_COMPILER,   FACT_FLAGS};
  Words differences = {0};
  for (size_t i = 0; i < COUNT_OF(facts); i++) {
    const char *const before = old_run->facts[facts[i]];
    const char *const now = new_run->facts[facts[i]];
    if (before != NULL && now != NULL && !same_text(before, now)) {
      APPEND(differences, format("%s (%s, then %s)", fact_label(facts[i]), before, now));
    }
  }
  return differences;
}

static bool same_clean_commit(const Results *old_run, const Results *new_run) {
  const char *const commit = fact_text(new_run, FACT_COMMIT);
  return same_text(commit, fact_text(old_run, FACT_COMMIT)) && !same_text(commit, "unknown") &&
         !ends_with(commit, "-dirty");
}

// Without both digests, `otherwise` decides.
static bool same_entry(Entries old_entries, Entries new_entries, const char *name, bool otherwise) {
  if (name == NULL) {
    return true;
  }
  const Entry *const before = find_named(NAMED(old_entries), name);
  const Entry *const now = find_named(NAMED(new_entries), name);
  return before != NULL && now != NULL && before->source_digest != NULL &&
                 now->source_digest != NULL
             ? same_text(before->source_digest, now->source_digest)
             : otherwise;
}

bool same_sources(const Results *old_run, const Results *new_run, Key key) {
  const Outline *const before = find_named(NAMED(old_run->outlines), key.problem);
  const Outline *const now = find_named(NAMED(new_run->outlines), key.problem);
  const bool same_commit = same_clean_commit(old_run, new_run);
  return before != NULL && now != NULL &&
         same_entry(before->impls, now->impls, key.impl, same_commit) &&
         same_entry(old_run->readers, new_run->readers, key.reader, same_commit);
}
