// Making a failing input as small as it will go, within the statement's bounds and promises.
#include <string.h>

#include "load/builtin/instances.h"
#include "validate.h"

typedef struct Shrinker {
  const Kit *kit;
  Oracle oracle;
  Instance smallest;
  bool shrunk;
  bool progressed;
} Shrinker;

static bool has_time(const Shrinker *shrinker) { return seconds_now() < shrinker->oracle.deadline; }

static uint64_t total_of(const Instance *instance) {
  uint64_t total = instance->header.parameter;
  for (uint32_t i = 0; i < instance->header.length; i++) {
    total += instance->values[i];
  }
  return total;
}

// A repair may undo a step, and only a strict order makes sure of an end.
static bool is_smaller(const Instance *instance, const Instance *than) {
  return instance->header.length != than->header.length
             ? instance->header.length < than->header.length
             : total_of(instance) < total_of(than);
}

static bool fails_alike(const Shrinker *shrinker, const Instance *candidate) {
  Arena temporary;
  arena_begin(&temporary);
  Case test = {.name = "shrunk"};
  case_fill(&test, shrinker->kit, candidate);
  const bool fails = shrinker->oracle.fails(shrinker->oracle.context, &test);
  remove_tree(test.path);
  remove_tree(test.answer);
  arena_end(&temporary);
  return fails;
}

// Keeps the candidate if it is smaller and still fails, and frees whichever loses.
static bool try_candidate(Shrinker *shrinker, Instance candidate) {
  const Kit *const kit = shrinker->kit;
  if (kit->repair != NULL) {
    kit->repair(&candidate);
  }
  const bool kept = is_smaller(&candidate, &shrinker->smallest) &&
                    instance_keeps_statement(kit, &candidate) && fails_alike(shrinker, &candidate);
  instance_free(kept ? &shrinker->smallest : &candidate);
  if (kept) {
    shrinker->smallest = candidate;
    shrinker->shrunk = shrinker->progressed = true;
  }
  return kept;
}

static Instance copy_without(const Instance *instance, uint32_t first, uint32_t count) {
  Instance copy = instance_create(instance->header.length - count);
  copy.header.parameter = instance->header.parameter;
  memcpy(copy.values, instance->values, first * sizeof *copy.values);
  memcpy(copy.values + first, instance->values + first + count,
         (copy.header.length - first) * sizeof *copy.values);
  return copy;
}

// A mistake that needs a long input, such as an overflow, may show sooner on another shape.
static void try_shorter_shapes(Shrinker *shrinker) {
  const Kit *const kit = shrinker->kit;
  const Header *const header = &shrinker->smallest.header;
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    if (header->length < 2 || !has_time(shrinker) ||
        !try_candidate(shrinker, shape_generate(shape, header->length - 1, DEFAULT_SEED))) {
      continue;
    }
    for (uint32_t cut = header->length / 2; cut > 0 && has_time(shrinker); cut /= 2) {
      if (cut < header->length) {
        try_candidate(shrinker, shape_generate(shape, header->length - cut, DEFAULT_SEED));
      }
    }
  }
}

// Few runs, however long the input is.
static void trim_ends(Shrinker *shrinker) {
  const Instance *const smallest = &shrinker->smallest;
  for (uint32_t count = smallest->header.length / 2; count > 0; count /= 2) {
    while (
        count < smallest->header.length && has_time(shrinker) &&
        (try_candidate(shrinker, copy_without(smallest, 0, count)) ||
         try_candidate(shrinker, copy_without(smallest, smallest->header.length - count, count)))) {
    }
  }
}

static void drop_values(Shrinker *shrinker) {
  const Instance *const smallest = &shrinker->smallest;
  for (uint32_t count = smallest->header.length / 2; count > 0; count /= 2) {
    for (uint32_t first = 0; first + count <= smallest->header.length &&
                             count < smallest->header.length && has_time(shrinker);) {
      first += try_candidate(shrinker, copy_without(smallest, first, count)) ? 0 : count;
    }
  }
}

// What to lower. Equal values also move together, since a tie is often the fault.
typedef enum Target { THE_PARAMETER, ALL_EQUAL_VALUES, ONE_VALUE } Target;

static Instance copy_lowered(const Instance *instance, Target target, uint32_t index,
                             uint32_t step) {
  Instance copy = copy_without(instance, 0, 0);
  if (target == THE_PARAMETER) {
    copy.header.parameter -= step;
    return copy;
  }
  for (uint32_t i = 0; i < copy.header.length; i++) {
    if (i == index || (target == ALL_EQUAL_VALUES && copy.values[i] == instance->values[index])) {
      copy.values[i] -= step;
    }
  }
  return copy;
}

static uint32_t room_below(const Shrinker *shrinker, Target target, uint32_t index) {
  const Problem *const problem = shrinker->kit->problem;
  return target == THE_PARAMETER
             ? shrinker->smallest.header.parameter - problem->parameter.statement.min
             : shrinker->smallest.values[index] - problem->value.statement.min;
}

// All the way down if that still fails, and otherwise by each power of two in turn.
static void lower(Shrinker *shrinker, Target target, uint32_t index) {
  const uint32_t room = room_below(shrinker, target, index);
  if (room == 0 || !has_time(shrinker) ||
      try_candidate(shrinker, copy_lowered(&shrinker->smallest, target, index, room))) {
    return;
  }
  for (uint32_t step = UINT32_C(1) << 31; step > 0 && has_time(shrinker); step /= 2) {
    if (step < room_below(shrinker, target, index)) {
      try_candidate(shrinker, copy_lowered(&shrinker->smallest, target, index, step));
    }
  }
}

static bool is_tied(const Instance *instance, uint32_t index) {
  for (uint32_t i = index + 1; i < instance->header.length; i++) {
    if (instance->values[i] == instance->values[index]) {
      return true;
    }
  }
  return false;
}

static void lower_numbers(Shrinker *shrinker) {
  lower(shrinker, THE_PARAMETER, 0);
  for (uint32_t i = 0; i < shrinker->smallest.header.length && has_time(shrinker); i++) {
    if (is_tied(&shrinker->smallest, i)) {
      lower(shrinker, ALL_EQUAL_VALUES, i);
    }
    lower(shrinker, ONE_VALUE, i);
  }
}

const Case *kit_shrink(const Task *task, const Case *test, Oracle oracle) {
  // The reference gives the answers from here on, which would lose a test whose own differs.
  Shrinker shrinker = {task->source, .oracle = oracle};
  if (check_tokens(test, kit_adopt(task, NEW(Case, *test)).answer, task->error).verdict !=
          VERDICT_AC ||
      !instance_load(task, test->path, &shrinker.smallest)) {
    return NULL;
  }
  do {
    shrinker.progressed = false;
    trim_ends(&shrinker);
    try_shorter_shapes(&shrinker);
    drop_values(&shrinker);
    lower_numbers(&shrinker);
  } while (shrinker.progressed && has_time(&shrinker));
  if (shrinker.shrunk) {
    Case *const smallest = NEW(Case, {.name = "shrunk"});
    case_fill(smallest, shrinker.kit, &shrinker.smallest);
    test = smallest;
  }
  instance_free(&shrinker.smallest);
  return test;
}
