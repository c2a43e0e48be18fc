#include "commands/regress/shared_code.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "load/language/reach.h"

// A function of either side, with its work in the working tree less that in the base.
typedef struct FunctionRise {
  const char *key;
  const char *function;
  const char *file;
  double rise;
  uint32_t first_line; // that runs in the working tree, or 0
  uint32_t last_line;
} FunctionRise;

typedef LIST_OF(FunctionRise) FunctionRises;

static uint64_t work_in_new_functions(const Work work[SIDES]) {
  Words known = {0};
  FOR_EACH(line, work[BASE].lines) {
    words_add_once(&known, line->site->function);
  }
  return SUM(uint64_t, line, work[TREE].lines,
             words_contain(known, line.site->function) ? 0 : line.instructions);
}

// What reading and writing lost may only have moved: into a new reader that is not known by its
// name, or into a neighbouring line, as the compiler sees it.
CountPair library_pair(const Work work[SIDES], uint32_t length) {
  const double before = (double)work[BASE].outside_main_file;
  const double streams = (double)work[BASE].input_and_output;
  const double fall = fmax(streams - (double)work[TREE].input_and_output, 0);
  const double moved =
      fmin(fall, (double)work_in_new_functions(work) + streams * INSTRUCTION_PERCENT / 100);
  const double rise = fmin((double)work[TREE].instructions - (double)work[BASE].instructions,
                           (double)work[TREE].outside_main_file - before);
  return (CountPair){.length = length,
                     .instructions = {[BASE] = (uint64_t)before,
                                      [TREE] = (uint64_t)fmax(
                                          before + rise - (rise > 0 ? fmin(moved, rise) : 0), 1)}};
}

static const char *root_of(const GateRow *row, Side side) {
  return path_join(absolute_path(row->programs[side]->source.snapshot->root), "");
}

static const char *file_of(const char *root, const Site *site) {
  return starts_with(site->file, root) ? site->file + strlen(root) : site->file;
}

// The largest rise first.
static FunctionRises function_rises(const GateRow *row, const Costs *costs) {
  FunctionRises rises = {0};
  for (Side side = BASE; side < SIDES; side++) {
    if (costs->work[side].lines.count == 0) { // it may then belong to no version
      continue;
    }
    const char *const root = root_of(row, side);
    FOR_EACH(line, costs->work[side].lines) {
      const Site *const site = line->site;
      const char *const key = format("%s %s", site->function, basename_of(site->file));
      if (find_named(NAMED(rises), key) == NULL) {
        APPEND(rises, (FunctionRise){.key = key, .function = site->function});
      }
      FunctionRise *const own = find_named(NAMED(rises), key);
      own->file = file_of(root, site);
      own->rise += side == TREE ? (double)line->instructions : -(double)line->instructions;
      if (side == TREE) {
        own->first_line = own->first_line > 0 ? SMALLER(own->first_line, site->line) : site->line;
        own->last_line = LARGER(own->last_line, site->line);
      }
    }
  }
  SORT_BY(each, rises, -each.rise);
  return rises;
}

const char *describe_risen_functions(const GateRow *row, const Costs *costs) {
  enum { SHOWN = 3, LEAST_PART = 10 };
  const FunctionRises rises = function_rises(row, costs);
  Words named = {0};
  FOR_EACH(each, rises) {
    if (named.count < SHOWN && each->rise > 0 && each->rise >= rises.items->rise / LEAST_PART) {
      APPEND(named, format("%s of %s (+%s)", each->function, each->file,
                           show_count((uint64_t)each->rise)));
    }
  }
  return named.count > 0 ? join(named, ", ") : NULL;
}

// The lines that run are only some of a function's: its first and last may lie a little further
// out.
static const FunctionRise *function_around(FunctionRises rises, ChangedLine change) {
  enum { SLACK = 2 };
  const FunctionRise *nearest = NULL;
  uint32_t least_gap = SLACK + 1;
  FOR_EACH(each, rises) {
    const uint32_t inside = LARGER(SMALLER(change.line, each->last_line), each->first_line);
    const uint32_t gap = LARGER(inside, change.line) - SMALLER(inside, change.line);
    if (each->first_line > 0 && same_text(each->file, change.file) && gap < least_gap) {
      nearest = each;
      least_gap = gap;
    }
  }
  return nearest;
}

static bool is_comment(ChangedLine change) {
  if (ends_with(change.file, ".py")) {
    return *change.text == '#';
  }
  return ANY(mark, WORDS("//", "/*", "* ", "*/"), starts_with(change.text, mark)) ||
         same_text(change.text, "*");
}

// A line is likelier the more its function rose, or else its file; and then the more it runs
// itself.
static double suspicion(const GateRow *row, const Costs *costs, FunctionRises rises,
                        ChangedLine change) {
  static const double FILE_WEIGHT = 0.25;
  static const double LINE_WEIGHT = 0.1;
  const FunctionRise *const function = function_around(rises, change);
  double weight = function != NULL ? fmax(function->rise, 0) : 0;
  FOR_EACH(each, rises) {
    weight += same_text(each->file, change.file) ? FILE_WEIGHT * fmax(each->rise, 0) : 0;
  }
  FOR_EACH(line, costs->work[TREE].lines) {
    if (!change.was_removed && line->site->line == change.line &&
        same_text(file_of(root_of(row, TREE), line->site), change.file)) {
      weight += LINE_WEIGHT * fmin((double)line->instructions, weight + 1);
    }
  }
  return weight;
}

static const Costs *counted_costs(const GateRow *row) {
  static const Costs none;
  const Finding *const finding = finding_of(row->findings, CHECK_INSTRUCTIONS);
  const Costs *const largest =
      finding != NULL ? finding->costs : largest_change(row, CHECK_INSTRUCTIONS);
  return largest != NULL ? largest : &none;
}

// In the files that the row's program may read. None if the base is no commit.
static ChangedLines changed_code(const GateRow *row) {
  const Program *const base = row->programs[BASE];
  ChangedLines changes = {0};
  if (base != NULL && is_of_a_commit(base->source.snapshot)) {
    FOR_EVERY(file, reached_files(row->programs[TREE])) {
      const ChangedLines own = changed_lines(base->source.snapshot, file);
      APPEND_ALL(changes, FILTER(ChangedLines, change, own, !is_comment(change)));
    }
  }
  return changes;
}

bool misses_changed_code(const GateRow *row) {
  FunctionRises ran = {0};
  FOR_EACH(costs, row->shapes) {
    APPEND_ALL(ran, function_rises(row, costs));
  }
  const ChangedLines changes = changed_code(row);
  return ANY(change, changes, function_around(ran, change) == NULL);
}

Suspect find_suspect(const GateRow *row) {
  const Program *const base = row->programs[BASE];
  if (base == NULL || shared_files(row->tasks[TREE], row->programs[TREE]).count == 0) {
    return (Suspect){0};
  }
  const ChangedLines changes = changed_code(row);
  if (changes.count == 0) {
    return (Suspect){0};
  }
  Words files = {0};
  FOR_EVERY(change, changes) {
    words_add_once(&files, change.file);
  }
  const Costs *const costs = counted_costs(row);
  const FunctionRises rises = function_rises(row, costs);
  SORT_BY(change, changes, -suspicion(row, costs, rises, change));
  const FunctionRise *const function = function_around(rises, changes.items[0]);
  return (Suspect){.line = changes.items[0],
                   .function = function != NULL ? function->function : NULL,
                   .commit = commit_of_line(base->source.snapshot, changes.items[0]),
                   .other_files = files.count - 1};
}

const char *describe_suspect(Suspect suspect) {
  enum { SHOWN_BYTES = 120 };
  const char *const others = suspect.other_files > 0
                                 ? format(" (it also reads %zu other changed file%s)",
                                          suspect.other_files, suspect.other_files > 1 ? "s" : "")
                                 : "";
  return format("Look at %s:%" PRIu32 "%s%s%s: %s%s", suspect.line.file, suspect.line.line,
                suspect.function != NULL ? format(", in %s", suspect.function) : "",
                suspect.commit != NULL ? format(", from commit %.7s", suspect.commit) : "", others,
                suspect.line.was_removed ? "removed before it: " : "",
                shorten(suspect.line.text, SHOWN_BYTES));
}
