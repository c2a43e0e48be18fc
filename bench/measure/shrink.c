#include "measure/shrink.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/digest_map.h"
#include "model/structure/structure.h"

enum {
  SEEDS = 8,
  EVERY_LENGTH_UP_TO = 12,
  SURELY_LARGER_FROM = 10, // below this N, a generator may refuse, or print more than for the next
  SMALL_BYTES = 4096,      // such an input is quicker to cut than to replace
  LARGEST_CUT_BYTES = 8 << 20,
};

typedef struct InputSize {
  size_t words;
  size_t bytes;
  char start[SMALL_BYTES];
} InputSize;

typedef struct Shrinker {
  ShrinkRequest request;
  double deadline;
  Case smallest;
  InputSize size; // of that
  size_t steps;   // that made it smaller
  const Case *origin;
  size_t origin_steps;
  DigestMap tried;       // the cuts, by their contents
  const char *cut_input; // the files of the smallest, once it is a cut
  const char *cut_answer;
  bool ran_out;
  bool has_admitted; // some cut, so the loader can
} Shrinker;

// Where whole inputs come from.
typedef struct Maker {
  const char *shape; // NULL for the request's `remake`
  uint64_t seed;
} Maker;

typedef LIST_OF(Maker) Makers;

static InputSize size_of_input(const char *path) {
  Arena temporary;
  arena_begin(&temporary);
  InputSize size = {0};
  const char *const text = read_bytes(path, &size.bytes);
  for (size_t i = 0; i < size.bytes; i++) {
    size.words += !isspace((uint8_t)text[i]) && (i == 0 || isspace((uint8_t)text[i - 1]));
  }
  memcpy(size.start, text, SMALLER(size.bytes, sizeof size.start));
  arena_end(&temporary);
  return size;
}

// A loader may mend a cut, and so undo it. Only a strict order makes sure of an end.
static bool is_smaller(const InputSize *size, const InputSize *than) {
  if (size->words != than->words) {
    return size->words < than->words;
  }
  if (size->bytes != than->bytes) {
    return size->bytes < than->bytes;
  }
  return memcmp(size->start, than->start, sizeof than->start) < 0;
}

static bool has_time(Shrinker *shrinker, double deadline) {
  const bool is_over = seconds_now() >= deadline;
  shrinker->ran_out |= is_over;
  return !is_over && !has_error(shrinker->request.task->error);
}

typedef enum Showing { SHOWS_NO_GAIN, SHOWS_NOTHING, SHOWS_FAULT } Showing;

// One that fails takes the place of the smallest.
static Showing attempt(Shrinker *shrinker, const Case *test) {
  const InputSize size = size_of_input(test->path);
  if (!is_smaller(&size, &shrinker->size)) {
    return SHOWS_NO_GAIN;
  }
  if (!shrinker->request.fails(shrinker->request.context, test) ||
      has_error(shrinker->request.task->error)) {
    return SHOWS_NOTHING;
  }
  shrinker->smallest = *test;
  shrinker->size = size;
  shrinker->steps++;
  return SHOWS_FAULT;
}

static const Case *make_input(const ShrinkRequest *request, Maker maker, uint32_t length) {
  if (maker.shape == NULL) {
    return request->remake != NULL ? request->remake(request->context, length) : NULL;
  }
  if (!in_range(request->task->length.statement, length)) {
    return NULL;
  }
  const Case *const test = task_case(request->task, maker.shape, length, maker.seed);
  return test->invalid ? NULL : test;
}

static Showing attempt_length(Shrinker *shrinker, Maker maker, uint32_t length) {
  const Case *const test = make_input(&shrinker->request, maker, length);
  const Showing result = test != NULL ? attempt(shrinker, test) : SHOWS_NOTHING;
  if (result == SHOWS_FAULT && maker.shape == NULL) {
    shrinker->origin = test;
    shrinker->origin_steps = shrinker->steps;
  }
  return result;
}

// Between a length that passes and one that fails. A maker that passes on one less is done with.
static void bisect(Shrinker *shrinker, Makers makers, Range lengths, double deadline) {
  uint32_t failing = lengths.max;
  FOR_EVERY(maker, makers) {
    uint32_t passing = lengths.min;
    for (uint32_t next = failing - 1; next > passing && has_time(shrinker, deadline);
         next = passing + (failing - passing) / 2) {
      if (attempt_length(shrinker, maker, next) == SHOWS_FAULT) {
        failing = next;
      } else {
        passing = next;
      }
    }
  }
}

// Asks for ever longer inputs, until one fails or all are larger than the smallest.
static void try_lengths(Shrinker *shrinker, Makers makers, uint32_t longest, double deadline) {
  uint32_t before = 0;
  while (before < longest) {
    const uint64_t step = before < EVERY_LENGTH_UP_TO ? 1 : before / 2;
    const uint32_t length = (uint32_t)SMALLER(before + step, longest);
    const size_t steps = shrinker->steps;
    bool are_larger = length >= SURELY_LARGER_FROM;
    FOR_EVERY(maker, makers) {
      if (!has_time(shrinker, deadline)) {
        return;
      }
      are_larger &= attempt_length(shrinker, maker, length) == SHOWS_NO_GAIN;
    }
    if (shrinker->steps > steps) {
      bisect(shrinker, makers, (Range){.min = before, .max = length}, shrinker->deadline);
      return;
    }
    if (are_larger) {
      return;
    }
    before = length;
  }
}

// Its reference answers what a generator makes, and a case without a checker may be one that the
// reference fails on.
static bool can_generate(const ShrinkRequest *request) {
  return request->task->outline.shapes.count > 0 &&
         (request->test->checker != NULL || request->task->reference == NULL);
}

static Makers shapes_with(const Task *task, Range seeds) {
  Makers makers = {0};
  for (uint64_t seed = seeds.min; seed <= seeds.max; seed++) {
    FOR_EACH(shape, task->outline.shapes) {
      if (!shape->breaks_promise) {
        APPEND(makers, (Maker){.shape = shape->name, .seed = seed});
      }
    }
  }
  return makers;
}

static void try_shapes(Shrinker *shrinker, Makers makers, double deadline) {
  const uint32_t known = shrinker->smallest.length;
  try_lengths(shrinker, makers, known > 0 ? known : shrinker->request.task->outline.length,
              deadline);
}

// Each step leaves a share of the time to those after it.
static void try_whole_inputs(Shrinker *shrinker, bool cuts_follow) {
  const Task *const task = shrinker->request.task;
  const double share = (shrinker->deadline - seconds_now()) / (cuts_follow ? 3 : 2);
  if (shrinker->request.remake != NULL) {
    try_lengths(shrinker, (Makers){.items = &(Maker){0}, .count = 1}, INT32_MAX,
                seconds_now() + share);
  }
  if (!can_generate(&shrinker->request)) {
    return;
  }
  const Makers first = shapes_with(task, (Range){.min = FIRST_SEED, .max = FIRST_SEED});
  const Case start = shrinker->smallest;
  // A fault that needs a long input, such as an overflow, is found soonest from above.
  if (start.shape != NULL && start.length > 0) {
    Makers own = {0};
    APPEND(own, (Maker){.shape = start.shape, .seed = start.seed});
    APPEND_ALL(own, first);
    bisect(shrinker, own, (Range){.max = start.length},
           fmin(seconds_now() + 2 * share, shrinker->deadline));
  }
  try_shapes(shrinker, first, fmin(seconds_now() + share, shrinker->deadline));
  const double left = shrinker->deadline - seconds_now();
  try_shapes(shrinker, shapes_with(task, (Range){.min = FIRST_SEED + 1, .max = SEEDS}),
             seconds_now() + (cuts_follow ? left / 3 : left));
}

// Like the smallest, but for an input at `path` that has no answer yet.
static Case case_at(const Shrinker *shrinker, const char *path) {
  Case test = shrinker->smallest;
  test.path = path;
  test.answer = NULL;
  test.shape = NULL;
  test.length = 0;
  test.own_answer = false;
  return test;
}

static void adopt_files(Shrinker *shrinker, const Case *test) {
  move_file(test->path, shrinker->cut_input);
  if (test->answer != NULL) {
    move_file(test->answer, shrinker->cut_answer);
  }
  shrinker->smallest.path = shrinker->cut_input;
  shrinker->smallest.answer = shrinker->cut_answer;
}

static bool is_new_cut(Shrinker *shrinker, const char *path) {
  const uint64_t digest = digest_file(0, path);
  if (map_find(&shrinker->tried, digest, &(uint64_t){0})) {
    return false;
  }
  map_put(&shrinker->tried, digest, true);
  return true;
}

static bool cut_fails(void *context, const Structure *input) {
  Shrinker *const shrinker = context;
  const Task *const task = shrinker->request.task;
  Arena temporary;
  arena_begin(&temporary);
  const char *const path = scratch_path("cut.in");
  write_structure(input, path);
  Case test = case_at(shrinker, path);
  const bool is_valid =
      is_new_cut(shrinker, path) && !has_error(task->error) && task->loader->admit(task, &test);
  const bool fails = is_valid && attempt(shrinker, &test) == SHOWS_FAULT;
  shrinker->has_admitted |= is_valid;
  if (fails) {
    adopt_files(shrinker, &test);
  }
  remove_tree(path);
  remove_tree(test.path);
  if (test.answer != NULL) {
    remove_tree(test.answer);
  }
  arena_end(&temporary);
  return fails;
}

// What is left may be read as another structure, so it goes on until nothing changes.
static void cut_smallest(Shrinker *shrinker) {
  const StructureTest test = {
      .passes = cut_fails, .context = shrinker, .deadline = shrinker->deadline};
  shrinker->ran_out = false;
  size_t before;
  do {
    before = shrinker->steps;
    Arena temporary;
    arena_begin(&temporary);
    cut_down(parse_input(read_file(shrinker->smallest.path), 0), test);
    arena_end(&temporary);
  } while (has_time(shrinker, shrinker->deadline) && shrinker->steps > before);
}

// Only a validator can say that a cut keeps the statement.
static bool can_cut(const Task *task, const Case *test) {
  return task->loader->admit != NULL && refuses_nonsense(task, test);
}

// The reference gives the answers from here on, which would lose a test whose own differs.
static bool fails_only_by_its_answer(const Shrinker *shrinker) {
  const ShrinkRequest *const request = &shrinker->request;
  Case test = case_at(shrinker, request->test->path);
  return request->test->own_answer && request->task->loader->admit(request->task, &test) &&
         !request->fails(request->context, &test);
}

static Shrunk conclude(const Shrinker *shrinker, bool has_looked) {
  const bool is_origin = shrinker->steps == shrinker->origin_steps;
  return (Shrunk){.test = is_origin ? shrinker->origin : NEW(Case, shrinker->smallest),
                  .origin = shrinker->origin,
                  .is_minimal = has_looked && !shrinker->ran_out};
}

Shrunk shrink(ShrinkRequest request) {
  const bool cuts = can_cut(request.task, request.test);
  Shrinker shrinker = {.request = request,
                       .deadline = seconds_now() + request.seconds,
                       .smallest = *request.test,
                       .size = size_of_input(request.test->path),
                       .origin = request.test,
                       .cut_input = scratch_path("shrunk.in"),
                       .cut_answer = scratch_path("shrunk.ans")};
  write_file(shrinker.cut_answer, "");
  if (cuts && fails_only_by_its_answer(&shrinker)) {
    return conclude(&shrinker, false);
  }
  if (cuts && shrinker.size.bytes <= SMALL_BYTES && request.remake == NULL) {
    cut_smallest(&shrinker);
  }
  try_whole_inputs(&shrinker, cuts);
  if (cuts && shrinker.size.bytes <= LARGEST_CUT_BYTES) {
    cut_smallest(&shrinker);
  }
  map_free(&shrinker.tried);
  return conclude(&shrinker, shrinker.has_admitted || can_generate(&request));
}
