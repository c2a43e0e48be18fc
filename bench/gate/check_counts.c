// Instructions under valgrind, at two lengths: their number, and how it grows.
#include "base/cleanup.h"
#include "base/files.h"
#include "base/units.h"
#include "gate/checks.h"
#include "gate/probing.h"
#include "process/callgrind.h"

// Several buffers' worth. A reader only repeats itself after that, at great cost under valgrind.
enum { READER_LENGTH = 32768 };

static Counts read_counts(const Match *match, Side side, const Row *row, const Feed *feed,
                          const char *profile) {
  enum { MOST_VALUES_AN_INSTRUCTION = 64 };
  Counts counts;
  if (!callgrind_read(profile, &counts) ||
      counts.instructions < feed->length / MOST_VALUES_AN_INSTRUCTION) {
    fail(EXIT_TROUBLE,
         "valgrind counted %s instructions for %s in %s, which cannot be its work\n"
         "The probe must keep its symbol probe_measured (no -s in CFLAGS or LDFLAGS), and there "
         "must be room in TMPDIR.",
         show_count(counts.instructions), row->subject.row, match->builds[side].title);
  }
  remove_tree(profile);
  return counts;
}

// Counts do not depend on what else runs, so the two sides go at once. A wrong answer gets none.
static Tally count(const Match *match, Row *row, const char *shape, uint32_t length,
                   Counts counts[SIDES]) {
  const Feeds feeds = feeds_of(match, row->subject.problem, shape, length, 1);
  const char *profiles[SIDES];
  Process processes[SIDES];
  for (Side side = BASE; side < SIDES; side++) {
    profiles[side] = scratch_path("profile");
    const Command command = callgrind_command(
        probe_words(&match->builds[side], &row->subject, feeds, 1), profiles[side], false);
    processes[side] = process_start(&command);
  }
  Tally tally = {.length = length};
  for (Side side = BASE; side < SIDES; side++) {
    const Completion completion = process_wait(processes[side]);
    const char *const ending = ending_fault(&completion);
    if (ending != NULL) {
      fail(EXIT_TROUBLE,
           "cannot count %s in %s: valgrind %s\nvalgrind cannot run AVX-512: such code must "
           "declare its need in its table, and CFLAGS must not hold -march=native.",
           row->subject.row, match->builds[side].title, ending);
    }
    if (note_fault(match, row, side, probe_fault(match, &completion, row->subject.kind, feeds))) {
      return (Tally){0}; // the tree is the last to be waited for
    }
    counts[side] = read_counts(match, side, row, feeds.items[0], profiles[side]);
    tally.instructions[side] = counts[side].instructions;
  }
  return tally;
}

static uint64_t rise_of(const FunctionCount *function, const Counts *base) {
  uint64_t before = 0;
  FOR_EACH(known, base->functions) {
    before = same_text(known->name, function->name) ? known->instructions : before;
  }
  return function->instructions > before ? function->instructions - before : 0;
}

// Those with at least a tenth of the largest rise, largest first.
static const char *grown_functions(Counts counts[SIDES]) {
  enum { SHOWN = 3 };
  Words named = {0};
  for (uint64_t least = 1; named.count < SHOWN;) {
    FunctionCount *top = NULL;
    uint64_t top_rise = 0;
    FOR_EACH(function, counts[TREE].functions) {
      const uint64_t rise = rise_of(function, &counts[BASE]);
      top = rise > top_rise ? function : top;
      top_rise = rise > top_rise ? rise : top_rise;
    }
    if (top == NULL || top_rise < least) {
      break;
    }
    least = named.count == 0 ? top_rise / 10 : least;
    APPEND(named, format("%s (+%s)", top->name, show_count(top_rise)));
    top->instructions = 0; // so that the next turn finds the next
  }
  return join(named, ", ");
}

static const char *describe_growth(const Figures *figures) {
  const double now = growth_exponent(figures->small, figures->large, TREE);
  return format("%sgrows as N^%.2f on %s, was N^%.2f (from N = %s to %s)",
                now > 1.6 && now < 2.4 ? "turned quadratic: it " : "", now, figures->shape,
                growth_exponent(figures->small, figures->large, BASE),
                show_count(figures->small.length), show_count(figures->large.length));
}

void check_counts(const Match *match, Row *row, Figures *figures) {
  if (!row->countable || figures->count_length == 0) {
    return;
  }
  const bool capped = row->subject.kind == KIND_READER && figures->count_length > READER_LENGTH;
  const uint32_t length = capped ? READER_LENGTH : figures->count_length;
  Counts counts[SIDES] = {0};
  const Tally large = figures->large = count(match, row, figures->shape, length, counts);
  if (large.length == 0) {
    return;
  }
  if (instructions_rose(large)) {
    row_fault(row, CHECK_INSTRUCTIONS,
              format("%s on %s, from %s to %s, in %s", show_change(tally_ratio(large)),
                     figures->shape, show_count(large.instructions[BASE]),
                     show_count(large.instructions[TREE]), grown_functions(counts)));
  }
  const uint32_t small_length = match_small_length(match, row);
  if (small_length < length) {
    figures->small = count(match, row, figures->shape, small_length, counts);
  }
  if (figures->small.length > 0 && growth_steepened(figures->small, large)) {
    row_fault(row, CHECK_GROWTH, describe_growth(figures));
  }
}
