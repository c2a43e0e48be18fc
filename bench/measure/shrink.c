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

typedef struct Extent {
  size_t words;
  size_t bytes;
  char start[SMALL_BYTES];
} Extent;

typedef struct Search {
  ShrinkRequest request;
  double deadline;
  Case smallest;
  Extent extent; // of that
  size_t steps;  // that made it smaller
  const Case *origin;
  size_t origin_steps;
  DigestMap tried;       // the cuts, by their contents
  const char *cut_input; // the files of the smallest, once it is a cut
  const char *cut_answer;
  bool ran_out;
  bool has_admitted; // some cut, so the loader can
} Search;

// Where whole inputs come from.
typedef struct Maker {
  const char *shape; // NULL for the request's `remake`
  uint64_t seed;
} Maker;

typedef LIST_OF(Maker) Makers;

static Extent extent_of(const char *path) {
  Arena temporary;
  arena_begin(&temporary);
  Extent extent = {0};
  const char *const text = read_bytes(path, &extent.bytes);
  for (size_t i = 0; i < extent.bytes; i++) {
    extent.words += !isspace((uint8_t)text[i]) && (i == 0 || isspace((uint8_t)text[i - 1]));
  }
  memcpy(extent.start, text, SMALLER(extent.bytes, sizeof extent.start));
  arena_end(&temporary);
  return extent;
}

// A loader may mend a cut, and so undo it. Only a strict order makes sure of an end.
static bool is_smaller(const Extent *extent, const Extent *than) {
  if (extent->words != than->words) {
    return extent->words < than->words;
  }
  if (extent->bytes != than->bytes) {
    return extent->bytes < than->bytes;
  }
  return memcmp(extent->start, than->start, sizeof than->start) < 0;
}

static bool has_time(Search *search, double deadline) {
  const bool is_over = seconds_now() >= deadline;
  search->ran_out |= is_over;
  return !is_over && !has_error(search->request.task->error);
}

typedef enum Attempt { ATTEMPT_NO_SMALLER, ATTEMPT_PASSED, ATTEMPT_FAILED } Attempt;

// One that fails takes the place of the smallest.
static Attempt attempt(Search *search, const Case *test) {
  const Extent extent = extent_of(test->path);
  if (!is_smaller(&extent, &search->extent)) {
    return ATTEMPT_NO_SMALLER;
  }
  if (!search->request.fails(search->request.context, test) ||
      has_error(search->request.task->error)) {
    return ATTEMPT_PASSED;
  }
  search->smallest = *test;
  search->extent = extent;
  search->steps++;
  return ATTEMPT_FAILED;
}

static const Case *make_input(const ShrinkRequest *request, Maker maker, uint32_t length) {
  if (maker.shape == NULL) {
    return request->remake(request->context, length);
  }
  if (!in_range(request->task->length.statement, length)) {
    return NULL;
  }
  const Case *const test = task_case(request->task, maker.shape, length, maker.seed);
  return test->invalid ? NULL : test;
}

static Attempt attempt_length(Search *search, Maker maker, uint32_t length) {
  const Case *const test = make_input(&search->request, maker, length);
  const Attempt result = test != NULL ? attempt(search, test) : ATTEMPT_PASSED;
  if (result == ATTEMPT_FAILED && maker.shape == NULL) {
    search->origin = test;
    search->origin_steps = search->steps;
  }
  return result;
}

// Between a length that passes and one that fails. A maker that passes on one less is done with.
static void bisect(Search *search, Makers makers, Range lengths, double deadline) {
  uint32_t failing = lengths.max;
  FOR_EVERY(maker, makers) {
    uint32_t passing = lengths.min;
    for (uint32_t next = failing - 1; next > passing && has_time(search, deadline);
         next = passing + (failing - passing) / 2) {
      if (attempt_length(search, maker, next) == ATTEMPT_FAILED) {
        failing = next;
      } else {
        passing = next;
      }
    }
  }
}

// Asks for ever longer inputs, until one fails or all are larger than the smallest.
static void try_lengths(Search *search, Makers makers, uint32_t longest, double deadline) {
  uint32_t before = 0;
  while (before < longest) {
    const uint64_t step = before < EVERY_LENGTH_UP_TO ? 1 : before / 2;
    const uint32_t length = (uint32_t)SMALLER(before + step, longest);
    const size_t steps = search->steps;
    bool are_larger = length >= SURELY_LARGER_FROM;
    FOR_EVERY(maker, makers) {
      if (!has_time(search, deadline)) {
        return;
      }
      are_larger &= attempt_length(search, maker, length) == ATTEMPT_NO_SMALLER;
    }
    if (search->steps > steps) {
      bisect(search, makers, (Range){.min = before, .max = length}, search->deadline);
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

static void try_shapes(Search *search, Makers makers, double deadline) {
  const uint32_t known = search->smallest.length;
  try_lengths(search, makers, known > 0 ? known : search->request.task->outline.length, deadline);
}

// Each step leaves a share of the time to those after it.
static void try_whole_inputs(Search *search, bool cuts_follow) {
  const Task *const task = search->request.task;
  const double share = (search->deadline - seconds_now()) / (cuts_follow ? 3 : 2);
  if (search->request.remake != NULL) {
    try_lengths(search, (Makers){.items = &(Maker){0}, .count = 1}, INT32_MAX,
                seconds_now() + share);
  }
  if (!can_generate(&search->request)) {
    return;
  }
  const Makers first = shapes_with(task, (Range){.min = FIRST_SEED, .max = FIRST_SEED});
  const Case start = search->smallest;
  // A fault that needs a long input, such as an overflow, is found soonest from above.
  if (start.shape != NULL && start.length > 0) {
    Makers own = {0};
    APPEND(own, (Maker){.shape = start.shape, .seed = start.seed});
    APPEND_ALL(own, first);
    bisect(search, own, (Range){.max = start.length},
           fmin(seconds_now() + 2 * share, search->deadline));
  }
  try_shapes(search, first, fmin(seconds_now() + share, search->deadline));
  const double left = search->deadline - seconds_now();
  try_shapes(search, shapes_with(task, (Range){.min = FIRST_SEED + 1, .max = SEEDS}),
             seconds_now() + (cuts_follow ? left / 3 : left));
}

// Like the smallest, but for an input at `path` that has no answer yet.
static Case case_at(const Search *search, const char *path) {
  Case test = search->smallest;
  test.path = path;
  test.answer = NULL;
  test.shape = NULL;
  test.length = 0;
  test.own_answer = false;
  return test;
}

static void adopt_files(Search *search, const Case *test) {
  move_file(test->path, search->cut_input);
  if (test->answer != NULL) {
    move_file(test->answer, search->cut_answer);
  }
  search->smallest.path = search->cut_input;
  search->smallest.answer = search->cut_answer;
}

static bool is_new_cut(Search *search, const char *path) {
  const uint64_t digest = digest_file(0, path);
  if (map_find(&search->tried, digest, &(uint64_t){0})) {
    return false;
  }
  map_put(&search->tried, digest, true);
  return true;
}

static bool cut_fails(void *context, const Structure *input) {
  Search *const search = context;
  const Task *const task = search->request.task;
  Arena temporary;
  arena_begin(&temporary);
  const char *const path = scratch_path("cut.in");
  write_structure(input, path);
  Case test = case_at(search, path);
  const bool is_valid =
      is_new_cut(search, path) && !has_error(task->error) && task->loader->admit(task, &test);
  const bool fails = is_valid && attempt(search, &test) == ATTEMPT_FAILED;
  search->has_admitted |= is_valid;
  if (fails) {
    adopt_files(search, &test);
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
static void cut_smallest(Search *search) {
  const StructureTest test = {.passes = cut_fails, .context = search, .deadline = search->deadline};
  search->ran_out = false;
  size_t before;
  do {
    before = search->steps;
    Arena temporary;
    arena_begin(&temporary);
    cut_down(parse_input(read_file(search->smallest.path), 0), test);
    arena_end(&temporary);
  } while (has_time(search, search->deadline) && search->steps > before);
}

// Only a validator can say that a cut keeps the statement.
static bool can_cut(const Task *task, const Case *test) {
  return task->loader->admit != NULL && refuses_nonsense(task, test);
}

// The reference gives the answers from here on, which would lose a test whose own differs.
static bool fails_only_by_its_answer(const Search *search) {
  const ShrinkRequest *const request = &search->request;
  Case test = case_at(search, request->test->path);
  return request->test->own_answer && request->task->loader->admit(request->task, &test) &&
         !request->fails(request->context, &test);
}

static Shrunk conclude(const Search *search, bool has_looked) {
  const bool is_origin = search->steps == search->origin_steps;
  return (Shrunk){.test = is_origin ? search->origin : NEW(Case, search->smallest),
                  .origin = search->origin,
                  .is_minimal = has_looked && !search->ran_out};
}

Shrunk shrink(ShrinkRequest request) {
  const bool cuts = can_cut(request.task, request.test);
  Search search = {.request = request,
                   .deadline = seconds_now() + request.seconds,
                   .smallest = *request.test,
                   .extent = extent_of(request.test->path),
                   .origin = request.test,
                   .cut_input = scratch_path("shrunk.in"),
                   .cut_answer = scratch_path("shrunk.ans")};
  write_file(search.cut_answer, "");
  if (cuts && fails_only_by_its_answer(&search)) {
    return conclude(&search, false);
  }
  if (cuts && search.extent.bytes <= SMALL_BYTES && request.remake == NULL) {
    cut_smallest(&search);
  }
  try_whole_inputs(&search, cuts);
  if (cuts && search.extent.bytes <= LARGEST_CUT_BYTES) {
    cut_smallest(&search);
  }
  map_free(&search.tried);
  return conclude(&search, search.has_admitted || can_generate(&request));
}
