// Whether a search that found nothing did enough to say that the solution holds.
#include <inttypes.h>

#include "commands/hunt/parts.h"

enum {
  ENOUGH_ANSWERS = 10,
  DRY_TURNS = 200, // without a new input, after which there seem to be no more
  MOST_SEEDS = 24, // on which a generator is tried
  LEAST_SEEDS = 3, // however slow it is
  TRIED_LENGTH = 1000,
};

static const double SEEDS_SECONDS = 1;

static Variety variety_of(const Inputs *inputs, const char *shape) {
  const uint32_t length = SMALLER(inputs->task->outline.length, TRIED_LENGTH);
  const double deadline = seconds_now() + SEEDS_SECONDS;
  Words digests = {0};
  uint32_t seeds = 0;
  for (; seeds < MOST_SEEDS && (seeds < LEAST_SEEDS || seconds_now() < deadline); seeds++) {
    const CandidateInput candidate = {.shape = shape, .length = length, .seed = FIRST_SEED + seeds};
    if (write_candidate(inputs, &candidate)) {
      words_add_once(&digests, format("%" PRIx64, digest_file(0, inputs->path)));
    }
  }
  if (2 * digests.count > seeds) {
    return VARIETY_BY_SEED;
  }
  return same_text(trim(file_start(inputs->path)), format("%" PRIu32, length)) ? VARIETY_BY_SIZE
                                                                               : VARIETY_NONE;
}

// A generator may well make one fixed pattern, so long as another varies.
static Variety generators_variety(const Inputs *inputs) {
  Variety best = VARIETY_NONE;
  FOR_EACH(shape, inputs->task->outline.shapes) {
    const Variety own = best != VARIETY_BY_SEED ? variety_of(inputs, shape->name) : best;
    best = LARGER(best, own);
  }
  return best;
}

static bool is_mostly_refused(const HuntResult *result) {
  return result->refused > ENOUGH_INPUTS + result->valid;
}

// Edits also dry up where the validator refuses most of them, or where they cannot read the tests.
bool may_be_exhausted(const Inputs *inputs, const HuntResult *result, const Coverage *coverage) {
  return coverage->idle_turns >= DRY_TURNS && !coverage->tiny.overflowed &&
         has_usable_test(inputs) && inputs->skipped_validators == 0 && !is_mostly_refused(result);
}

static const char *count_inputs(size_t count) {
  return format("%s input%s", show_count(count), count == 1 ? "" : "s");
}

static const char *doubt_of_inputs(const Inputs *inputs, HuntResult *result,
                                   const Coverage *coverage) {
  const Outline *const outline = &inputs->task->outline;
  const Variety variety = inputs->variety;
  result->exhausted = (coverage->has_tried_neighbours && result->valid > 1) ||
                      (variety == VARIETY_BY_SIZE && result->valid >= outline->length);
  if (result->exhausted || coverage->reshaped >= ENOUGH_INPUTS) {
    return NULL;
  }
  if (result->valid < ENOUGH_INPUTS) {
    const bool is_stuck =
        !coverage->lacked_time && (coverage->idle_turns >= DRY_TURNS || is_mostly_refused(result));
    return format("%s could be tried, which is too few to show anything. %s",
                  result->valid > 0 ? format("Only %s", count_inputs(result->valid)) : "No input",
                  is_stuck ? "It needs a generator of varied inputs." : "Try more --seconds.");
  }
  return variety == VARIETY_NONE
             ? "Most of those came from a generator that repeats itself. It must use its seed."
             : NULL;
}

static const char *doubt_of_answers(const Panel *panel, const HuntResult *result,
                                    const Coverage *coverage) {
  const size_t checked = result->checked;
  if (coverage->unsettled > 0) {
    return format("On %s the reference solution failed, or a run did not repeat its answer.",
                  count_inputs(coverage->unsettled));
  }
  if (checked >= ENOUGH_ANSWERS || checked >= result->valid) {
    return NULL;
  }
  if (!panel->takes_outputs) {
    return "Its answers were not checked, because the checker takes no solution's output as an "
           "answer.";
  }
  if (rival_of(panel, result->program) == NULL) {
    return "Its answers were not checked, because there is no other accepted solution to compare "
           "them with.";
  }
  return format("Its answer was checked on only %s, because the other solutions were too slow.",
                count_inputs(checked));
}

void weigh_grounds(Hunt *hunt, Inputs *inputs, HuntResult *result, const Coverage *coverage) {
  const Entries shapes = inputs->task->outline.shapes;
  if (inputs->variety == VARIETY_UNKNOWN && shapes.count > 0) {
    inputs->variety = generators_variety(inputs);
    if (inputs->variety == VARIETY_NONE) {
      add_list(&hunt->notes, "Every generator repeats itself, with the same input for other seeds",
               names_of(NAMED(shapes)));
    }
  }
  const char *const of_inputs = doubt_of_inputs(inputs, result, coverage);
  const char *const of_answers = doubt_of_answers(inputs->panel, result, coverage);
  if (of_inputs != NULL) {
    APPEND(result->doubts, of_inputs);
  }
  if (of_answers != NULL) {
    APPEND(result->doubts, of_answers);
  }
}
