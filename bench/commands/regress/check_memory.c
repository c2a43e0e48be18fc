// Peak memory of whole programs. A kernel needs a reader to be one, and a reader a kernel, so a
// change is blamed on a part only if it stays when that partner is exchanged.
#include <math.h>

#include "commands/regress/checks.h"

enum { CONFIRMING_RUNS = 9 };

typedef struct Partners {
  const Program *usual; // the last of its table, and so the fastest
  const Program *other; // the first, which has least in common with it
} Partners;

static bool can_partner(const GateRow *row, const Program *part) {
  const Program *const old = find_program_in(row->tasks[BASE]->parts, part->name);
  const GateRow *const own =
      find_named(NAMED(*row->peers), format("%s/%s", row->tasks[TREE]->outline.name, part->name));
  return part->part != row->programs[TREE]->part && old != NULL && program_available(old) &&
         program_available(part) && program_checked_length(row->tasks[BASE], old) >= row->length &&
         program_checked_length(row->tasks[TREE], part) >= row->length &&
         (own == NULL ||
          (own->skipped == NULL && !own->base_is_wrong && !row_has_fault(own, CHECK_ANSWER) &&
           !row_has_fault(own, CHECK_UNMEASURED)));
}

static Partners partners_of(const GateRow *row) {
  if (!is_solver_part(row->programs[TREE])) {
    return (Partners){row->programs[TREE], row->programs[TREE]};
  }
  Partners partners = {0};
  FOR_EVERY(part, row->tasks[TREE]->parts) {
    if (can_partner(row, part)) {
      partners.other = partners.other != NULL ? partners.other : part;
      partners.usual = part;
    }
  }
  return partners;
}

static const Program *whole_program(const GateRow *row, Side side, const Program *partner) {
  const Program *const own = row->programs[side];
  const Program *const kernel = own->part == PART_KERNEL ? own : partner;
  const Program *const reader = own->part == PART_READER ? own : partner;
  return !is_solver_part(own)
             ? own
             : task_program(row->tasks[side], kernel->impl.name, reader->reader.name);
}

static size_t while_suspect(const Cell *cell) {
  Cell *const *const sides = cell->peers->items;
  const Samples peaks[SIDES] = {sides[BASE]->record.peak_kib, sides[TREE]->record.peak_kib};
  const bool suspect = peaks[BASE].count > 0 && peaks[TREE].count > 0 &&
                       (peaks[BASE].count > 1 || fabs(memory_rise(peaks)) > MEMORY_RISE_KIB / 2.0 ||
                        memory_crossed(peaks, cell->rules.limits.memory_kib));
  return suspect ? CONFIRMING_RUNS : 1;
}

// Each side gets at least `runs`. False after a wrong answer.
static bool weigh(GateRow *row, const Program *partner, Costs *costs, size_t runs,
                  Samples peaks[SIDES]) {
  Cell *sides[SIDES];
  const Cells both = {.items = sides, .count = SIDES};
  for (Side side = BASE; side < SIDES; side++) {
    sides[side] =
        row_cell(row, side, task_case(row->tasks[TREE], costs->shape, costs->length, FIRST_SEED));
    sides[side]->program = whole_program(row, side, partner);
    sides[side]->quota = runs;
    sides[side]->question = while_suspect;
    sides[side]->peers = NEW(Cells, both);
  }
  sample(both, (Plan){0});
  for (Side side = BASE; side < SIDES; side++) {
    if (note_fault(row, side, sides[side])) {
      return false;
    }
    peaks[side] = sides[side]->record.peak_kib;
    if (peaks[side].count == 0) {
      set_error(row->tasks[TREE]->error,
                "this system does not report peak memory; run the gate on another");
      return false;
    }
  }
  costs->code_rise_kib =
      (double)sides[TREE]->last.mapped_kib - (double)sides[BASE]->last.mapped_kib;
  return true;
}

static void record(Costs *costs, const Samples peaks[SIDES]) {
  for (Side side = BASE; side < SIDES; side++) {
    costs->peak_kib[side] = (uint64_t)median(peaks[side]);
  }
}

// If the change was the partner's, whose own row reports it, the peaks without it are kept.
static bool follows_the_part(GateRow *row, Costs *costs, Partners partners) {
  Samples peaks[SIDES];
  if (partners.other == partners.usual) {
    return true;
  }
  if (!weigh(row, partners.other, costs, CONFIRMING_RUNS, peaks)) {
    return false;
  }
  const double change = measured_change(costs, CHECK_MEMORY);
  if (copysign(1, change) * memory_rise(peaks) > fmin(fabs(change) / 2, MEMORY_RISE_KIB)) {
    return true;
  }
  record(costs, peaks);
  return false;
}

// A larger program or another library, as <iostream> brings, is no more data. That counts only once
// it is a real share of the limit.
static double allowed_rise(const GateRow *row, const Costs *costs) {
  enum { LIMIT_SHARE = 16 };
  const double most = (double)row_limits(row, costs).memory_kib / LIMIT_SHARE;
  const bool is_counted = row->countable || is_solver_part(row->programs[TREE]);
  const double usual = memory_line_kib(costs->peak_kib[BASE], is_counted);
  return fmax(usual, fmin(usual + fabs(costs->code_rise_kib), most));
}

// A minor input must also pass the highest peak that the base has on any.
static void check_peak(GateRow *row, Costs *costs, Partners partners) {
  Samples peaks[SIDES];
  if (!weigh(row, partners.usual, costs, 1, peaks)) {
    return;
  }
  record(costs, peaks);
  const uint64_t limit = row_limits(row, costs).memory_kib;
  const bool crossed = memory_crossed(peaks, limit);
  const double highest = HIGHEST(double, each, row->shapes, each.peak_kib[BASE]);
  const double rise = costs->minor ? fmax(median(peaks[TREE]) - highest, 0) : memory_rise(peaks);
  const double line = allowed_rise(row, costs);
  if ((crossed || fabs(rise) > line) && follows_the_part(row, costs, partners)) {
    const Program *const partner = partners.usual;
    const char *const text =
        format("from %s to %s (%s) on %s%s%s", show_kib(costs->peak_kib[BASE]),
               show_kib(costs->peak_kib[TREE]), show_rise(measured_change(costs, CHECK_MEMORY)),
               costs->shape,
               is_solver_part(partner)
                   ? format(", with %s", pair_name(partner->impl.name, partner->reader.name))
                   : "",
               crossed ? format(", across the limit of %s", show_kib(limit)) : "");
    if (crossed || rise > 0) {
      row_fault(row, (Finding){.check = CHECK_MEMORY, .text = text, .costs = costs});
    } else {
      row_gain(row, (Finding){.check = CHECK_MEMORY, .text = text, .costs = costs});
    }
  }
}

static void check_peaks(GateRow *row, bool of_minor_inputs) {
  FOR_EACH(costs, row->shapes) {
    if (costs->comparable && costs->minor == of_minor_inputs && partners_of(row).usual != NULL) {
      check_peak(row, costs, partners_of(row));
    }
  }
}

// The minor inputs come last, since they are judged against the others.
void check_memory(GateRow *row) {
  check_peaks(row, false);
  check_peaks(row, true);
}
