// Peak memory of whole programs. A kernel needs a reader to be one, and a reader a kernel, so a
// rise is laid at a part's door only if it stays when that partner is exchanged.
#include <math.h>

#include "gate/match.h"

enum { CONFIRMING_RUNS = 9 };

typedef struct Partners {
  const Duel *usual; // the last of its table, and so the fastest
  const Duel *other; // the first, which has least in common with it
} Partners;

static Partners partners_of(const Duel *duel) {
  const Part part = duel->programs[TREE]->part;
  if (part == PART_WHOLE) {
    return (Partners){duel, duel};
  }
  Partners partners = {0};
  FOR_EACH(candidate, *duel->peers) {
    if (candidate->shapes.count > 0 && candidate->tasks[TREE] == duel->tasks[TREE] &&
        candidate->programs[TREE]->part != part && candidate->length >= duel->length &&
        candidate->skipped == NULL && !duel_has_fault(candidate, CHECK_ANSWER)) {
      partners.other = partners.other != NULL ? partners.other : candidate;
      partners.usual = candidate;
    }
  }
  return partners;
}

static size_t while_suspect(const Subject *subject) {
  Subject *const *const sides = subject->peers->items;
  const Samples peaks[SIDES] = {sides[BASE]->record.peak_kib, sides[TREE]->record.peak_kib};
  const bool suspect = peaks[BASE].count > 0 && peaks[TREE].count > 0 &&
                       (peaks[BASE].count > 1 || memory_rise(peaks) > MEMORY_RISE_KIB / 2.0 ||
                        memory_crossed(peaks, subject->rules.limits.memory_kib));
  return suspect ? CONFIRMING_RUNS : 1;
}

// Each side gets at least `runs`. False after a wrong answer.
static bool weigh(Duel *duel, const Duel *partner, const char *shape, size_t runs,
                  Samples peaks[SIDES]) {
  const bool is_reader = duel->programs[TREE]->part == PART_READER;
  const char *const impl = (is_reader ? partner : duel)->programs[TREE]->impl.name;
  const char *const reader = (is_reader ? duel : partner)->programs[TREE]->reader.name;
  Subject *sides[SIDES];
  const Subjects both = {sides, SIDES};
  for (Side side = BASE; side < SIDES; side++) {
    sides[side] =
        duel_subject(duel, side, task_case(duel->tasks[TREE], shape, duel->length, FIRST_SEED));
    sides[side]->program = task_program(duel->tasks[side], impl, reader);
    sides[side]->quota = runs;
    sides[side]->question = while_suspect;
    sides[side]->peers = NEW(Subjects, both);
  }
  sample(both, (Plan){0});
  for (Side side = BASE; side < SIDES; side++) {
    if (note_fault(duel, side, sides[side])) {
      return false;
    }
    peaks[side] = sides[side]->record.peak_kib;
    if (peaks[side].count == 0) {
      fail(EXIT_TROUBLE, "this system does not report peak memory; run the gate on another");
    }
  }
  return true;
}

static void record(Figures *figures, const Samples peaks[SIDES]) {
  for (Side side = BASE; side < SIDES; side++) {
    figures->peak_kib[side] = (uint64_t)median(peaks[side]);
  }
}

// If the rise was the partner's, whose own row reports it, the figures without it are kept.
static bool follows_the_part(Duel *duel, Figures *figures, Partners partners) {
  Samples peaks[SIDES];
  if (partners.other == partners.usual) {
    return true;
  }
  if (!weigh(duel, partners.other, figures->shape, CONFIRMING_RUNS, peaks)) {
    return false;
  }
  if (memory_rise(peaks) > fmin(peak_rise(figures) / 2, MEMORY_RISE_KIB)) {
    return true;
  }
  record(figures, peaks);
  return false;
}

void check_memory(Duel *duel, Figures *figures) {
  const Partners partners = partners_of(duel);
  Samples peaks[SIDES];
  if (!figures->comparable || partners.usual == NULL ||
      !weigh(duel, partners.usual, figures->shape, 1, peaks)) {
    return;
  }
  record(figures, peaks);
  const uint64_t limit = duel->tasks[TREE]->outline.limits.memory_kib;
  const bool crossed = memory_crossed(peaks, limit);
  if ((crossed || memory_rise(peaks) > MEMORY_RISE_KIB) &&
      follows_the_part(duel, figures, partners)) {
    const Program *const partner = partners.usual->programs[TREE];
    duel_fault(duel, CHECK_MEMORY,
               format("from %s to %s on %s%s%s", show_kib(figures->peak_kib[BASE]),
                      show_kib(figures->peak_kib[TREE]), figures->shape,
                      partners.usual != duel
                          ? format(", with %s", pair_name(partner->impl.name, partner->reader.name))
                          : "",
                      crossed ? format(", across the limit of %s", show_kib(limit)) : ""));
  }
}
