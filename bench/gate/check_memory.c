// Peak memory of whole programs. A kernel needs a reader to be one, and a reader a kernel, so a
// rise is laid at a row's door only if it stays when that partner is exchanged.
#include <math.h>

#include "base/units.h"
#include "gate/checks.h"
#include "gate/probing.h"

enum { CONFIRMING_RUNS = 9 };

typedef struct Partners {
  const Subject *usual; // the last of its table, and so the fastest
  const Subject *other; // the first, which has least in common with it
} Partners;

static Partners partners_of(const Match *match, const Subject *subject) {
  Partners partners = {0};
  FOR_EACH(row, match->rows) {
    const Subject *const candidate = &row->subject;
    if (same_text(candidate->problem, subject->problem) && candidate->kind != subject->kind &&
        candidate->length >= subject->length && row->shapes.count > 0 && row->skipped == NULL &&
        !row_has_fault(row, CHECK_ANSWER)) {
      partners.other = partners.other != NULL ? partners.other : candidate;
      partners.usual = candidate;
    }
  }
  return partners;
}

// Adds `runs` peaks of each side. False after a wrong answer.
static bool weigh(const Match *match, Row *row, const Subject *partner, Feed *feed, size_t runs,
                  Samples peaks[SIDES]) {
  const char *names[KINDS] = {0};
  names[row->subject.kind] = row->subject.name;
  names[partner->kind] = partner->name;
  for (size_t i = 0; i < runs * SIDES; i++) {
    const Side side = (Side)(i % SIDES);
    const Command command = {.words = WORDS(build_program(&match->builds[side], feed->problem),
                                            "--impl", names[KIND_KERNEL], "--reader",
                                            names[KIND_READER], feed->paths[KIND_READER])};
    const Run run = run_measured(&command, (RunLimits){0});
    if (note_fault(match, row, side, solver_fault(match, &run, feed))) {
      return false;
    }
    if (run.peak_kib == 0) {
      fail(EXIT_TROUBLE, "this system does not report peak memory; run the gate on another");
    }
    APPEND(peaks[side], (double)run.peak_kib);
  }
  return true;
}

static void record(Figures *figures, const Samples peaks[SIDES]) {
  for (Side side = BASE; side < SIDES; side++) {
    figures->peak_kib[side] = (uint64_t)median(peaks[side]);
  }
}

// If the rise was the partner's, whose own row reports it, the figures without it are kept.
static bool follows_the_row(const Match *match, Row *row, Figures *figures, Partners partners,
                            Feed *feed) {
  Samples peaks[SIDES] = {0};
  if (partners.other == partners.usual) {
    return true;
  }
  if (!weigh(match, row, partners.other, feed, CONFIRMING_RUNS, peaks)) {
    return false;
  }
  if (memory_rise(peaks) > fmin(peak_rise(figures) / 2, MEMORY_RISE_KIB)) {
    return true;
  }
  record(figures, peaks);
  return false;
}

void check_memory(const Match *match, Row *row, Figures *figures) {
  const Partners partners = partners_of(match, &row->subject);
  if (!figures->comparable || partners.usual == NULL) {
    return;
  }
  Feed *const feed =
      feeds_of(match, row->subject.problem, figures->shape, row->subject.length, 1).items[0];
  const uint64_t limit = match->limits.memory_kib;
  Samples peaks[SIDES] = {0};
  if (!weigh(match, row, partners.usual, feed, 1, peaks)) {
    return;
  }
  const bool suspect = memory_rise(peaks) > MEMORY_RISE_KIB / 2.0 || memory_crossed(peaks, limit);
  if (suspect && !weigh(match, row, partners.usual, feed, CONFIRMING_RUNS - 1, peaks)) {
    return;
  }
  record(figures, peaks);
  const bool crossed = memory_crossed(peaks, limit);
  if ((crossed || memory_rise(peaks) > MEMORY_RISE_KIB) &&
      follows_the_row(match, row, figures, partners, feed)) {
    row_fault(row, CHECK_MEMORY,
              format("from %s to %s on %s, with %s%s", show_kib(figures->peak_kib[BASE]),
                     show_kib(figures->peak_kib[TREE]), figures->shape, partners.usual->name,
                     crossed ? format(", across the limit of %s", show_kib(limit)) : ""));
  }
}
