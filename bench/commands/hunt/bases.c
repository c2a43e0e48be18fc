// The inputs that a search starts from: the largest tests, grown to what the validator allows.
#include <math.h>
#include <string.h>

#include "commands/hunt/parts.h"

enum {
  LARGEST_TEST_BYTES = 64 << 20,
  MOST_TESTS_READ = 10,
  SECTIONS_OF_A_CASE = 6,
  SAMPLE_COUNT = 37, // small, and no bound that a statement would have
};

typedef enum Sizing {
  SIZING_OWN,
  SIZING_GROWN,   // in proportion
  SIZING_LARGEST, // each count as far as it then goes
  SIZING_HALVED,  // one count
  SIZING_LEAST,   // one count, and the others as large as they can then be
  SIZING_COPIES,  // very many small test cases
  SIZING_MIXED,   // one large test case, and then as many small ones as fit
} Sizing;

typedef struct Sized {
  Sizing sizing;
  size_t which;
  const Base *base;
} Sized;

// A test as structure, with its ranges probed. Its input has no sections if it is of no use.
typedef struct ParsedTest {
  const Case *test;
  Structure input;
  const char *how;
  LIST_OF(Sized) bases;
} ParsedTest;

typedef struct Asking {
  Inputs *inputs;
  const Case *model;
} Asking;

static bool is_valid_structure(void *context, const Structure *input) {
  const Asking *const asking = context;
  Arena temporary;
  arena_begin(&temporary);
  const Case test = candidate_case(asking->inputs, asking->model);
  write_structure(input, test.path);
  const bool valid = is_valid(asking->inputs, &test, digest_file(0, test.path));
  arena_end(&temporary);
  return valid;
}

static bool is_valid_start(const char *text, size_t sections, StructureTest valid) {
  Arena temporary;
  arena_begin(&temporary);
  const Structure start = parse_input(text, sections);
  const bool passes = input_passes(valid, &start);
  arena_end(&temporary);
  return passes;
}

// Where it holds several test cases, the first alone: only so can a case be made large.
static Structure read_structure(ParsedTest *parsed, StructureTest valid) {
  const char *const text = read_file(parsed->test->path);
  const Structure whole = parse_input(text, 0);
  const int64_t cases = leading_number(&whole);
  if (cases > 1 && (int64_t)whole.sections.count > SMALLER(cases, SECTIONS_OF_A_CASE)) {
    const char *const as_one_case = format("1%s", text + strcspn(text, "\n"));
    for (size_t sections = 2; sections <= 1 + SECTIONS_OF_A_CASE; sections++) {
      if (is_valid_start(as_one_case, sections, valid)) {
        parsed->how = format("the first case of %s", parsed->how);
        return parse_input(as_one_case, sections);
      }
    }
  }
  return whole.sections.count > 0 && input_passes(valid, &whole) ? whole : (Structure){0};
}

const char *describe_test(const Case *test) {
  return format("the %s %s", test->shape != NULL ? "shape" : "test", test->name);
}

// NULL after the deadline, when the validator is no longer asked.
static ParsedTest *read_test(Inputs *inputs, const Case *test, double deadline) {
  FOR_EVERY(known, inputs->parsed_tests) {
    if (known->test == test) {
      return known;
    }
  }
  if (!inputs->has_validator) {
    return NULL;
  }
  Asking asking = {.inputs = inputs, .model = test};
  const StructureTest valid = {
      .passes = is_valid_structure, .context = &asking, .deadline = deadline};
  ParsedTest *const parsed =
      NEW(ParsedTest,
          {.test = test, .how = test->group == GROUP_USER ? test->name : describe_test(test)});
  if (file_size(test->path) <= LARGEST_TEST_BYTES) {
    parsed->input = read_structure(parsed, valid);
  }
  if (parsed->input.sections.count > 0 && inputs->skipped_validators == 0) {
    const Structure small =
        resize_input(&parsed->input, counts_up_to(&parsed->input, SAMPLE_COUNT), &(Random){1});
    const Structure sample = input_passes(valid, &small) ? small : copy_input(&parsed->input);
    probe_ranges(&parsed->input, &sample, valid);
  }
  if (seconds_now() >= deadline) {
    return NULL;
  }
  APPEND(inputs->parsed_tests, parsed);
  return parsed;
}

// The places of the counts that size or bound anything.
static Numbers used_counts(const Structure *input) {
  Numbers places = {0};
  FOR_EACH(count, input->counts) {
    if (count->sizes || count->bounds) {
      APPEND(places, count - input->counts.items);
    }
  }
  return places;
}

const char *describe_counts(const Structure *input, Numbers counts) {
  Words sizes = {0};
  FOR_EVERY(place, used_counts(input)) {
    APPEND(sizes, show_count((uint64_t)counts.items[place]));
  }
  if (sizes.count == 0) {
    return "same sizes";
  }
  return format("size%s %s", sizes.count > 1 ? "s" : "", join(sizes, " and "));
}

const char *describe_cases(const Structure *input) {
  if (input->copies <= 1) {
    return "";
  }
  return input->padding != NULL
             ? format(", and then %s small test cases", show_count(input->copies - 1))
             : format(", as %s test cases", show_count(input->copies));
}

static Numbers grow_each(const Structure *input, Numbers counts, int64_t kept,
                         StructureTest valid) {
  FOR_EVERY(place, used_counts(input)) {
    if (place != kept) {
      counts = probe_counts(input, counts, (int32_t)place, valid);
    }
  }
  return counts;
}

static bool is_valid_with(const Structure *input, Numbers counts, StructureTest valid) {
  Arena temporary;
  arena_begin(&temporary);
  const Structure resized = resize_input(input, counts, &(Random){1});
  const bool passes = input_passes(valid, &resized);
  arena_end(&temporary);
  return passes;
}

// One or two; or else as few vertices as a dense graph needs, or as few edges as a tree.
static Numbers with_least(const Structure *input, Numbers largest, int64_t place,
                          StructureTest valid) {
  const Numbers counts = MAP(Numbers, count, largest, count);
  int64_t other = 0;
  FOR_EVERY(each, used_counts(input)) {
    if (each != place) {
      other = LARGER(other, largest.items[each]);
    }
  }
  const int64_t choices[] = {1, 2, (int64_t)sqrt(2 * (double)other) + 2, other - 1};
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    counts.items[place] = choices[i];
    if (choices[i] > 0 && choices[i] < largest.items[place] &&
        is_valid_with(input, counts, valid)) {
      return counts;
    }
  }
  return largest;
}

static Numbers counts_for(const Inputs *inputs, const ParsedTest *parsed, Sized sized,
                          StructureTest valid) {
  const Structure *const input = &parsed->input;
  const Numbers used = used_counts(input);
  const bool grows = inputs->skipped_validators == 0;
  if (sized.sizing == SIZING_OWN || sized.sizing == SIZING_COPIES) {
    return sized.sizing == SIZING_OWN ? counts_of(input) : counts_up_to(input, 2);
  }
  // The validator's answers are remembered, so growing again costs little.
  Numbers counts =
      grows ? probe_counts(input, counts_of(input), NO_COUNT, valid) : counts_of(input);
  // Where the sizes of all cases have a bound on their sum, half of it is left for the small ones.
  if (sized.sizing == SIZING_MIXED) {
    FOR_EVERY(place, used) {
      counts.items[place] = (counts.items[place] + 1) / 2;
    }
    return counts;
  }
  if (sized.sizing == SIZING_GROWN || used.count < 2 || sized.which >= used.count) {
    return counts;
  }
  counts = grows ? grow_each(input, counts, NO_COUNT, valid) : counts;
  const int64_t place = used.items[sized.which];
  if (sized.sizing == SIZING_HALVED) {
    counts.items[place] = (counts.items[place] + 1) / 2;
  }
  if (sized.sizing == SIZING_LEAST) {
    counts = with_least(input, counts, place, valid);
    counts = grows ? grow_each(input, counts, place, valid) : counts;
  }
  return counts;
}

static bool has_counts(const Structure *input, Numbers counts) {
  for (size_t i = 0; i < input->counts.count; i++) {
    if (input->counts.items[i].value != counts.items[i]) {
      return false;
    }
  }
  return true;
}

static bool has_resized_base(const ParsedTest *parsed, Numbers counts) {
  FOR_EACH(known, parsed->bases) {
    if (known->base != NULL && known->sizing != SIZING_OWN && known->base->input.copies == 0 &&
        has_counts(&known->base->input, counts)) {
      return true;
    }
  }
  return false;
}

static const Base *make_base(Inputs *inputs, const ParsedTest *parsed, Sized sized,
                             double deadline) {
  Asking asking = {.inputs = inputs, .model = parsed->test};
  const StructureTest valid = {
      .passes = is_valid_structure, .context = &asking, .deadline = deadline};
  const Structure *const own = &parsed->input;
  const bool has_cases = sized.sizing == SIZING_COPIES || sized.sizing == SIZING_MIXED;
  if (has_cases && (leading_number(own) != 1 || inputs->skipped_validators > 0)) {
    return NULL;
  }
  const Numbers counts = counts_for(inputs, parsed, sized, valid);
  if (sized.sizing != SIZING_OWN && !has_cases && has_resized_base(parsed, counts)) {
    return NULL;
  }
  Base base = {.test = parsed->test, .source = parsed->how, .input = *own, .how = parsed->how};
  if (!has_counts(own, counts)) {
    base.input = resize_input(own, counts, &(Random){1});
    base.how = format("%s, drawn again with the %s", parsed->how, describe_counts(own, counts));
  }
  if (sized.sizing == SIZING_MIXED) {
    base.input.padding = NEW(Structure, resize_input(own, counts_up_to(own, 2), &(Random){1}));
  }
  if (has_cases) {
    base.input.copies = probe_copies(&base.input, valid);
    base.how = format("%s%s", base.how, describe_cases(&base.input));
  }
  return base.input.copies != 1 && input_passes(valid, &base.input) ? NEW(Base, base) : NULL;
}

static const Base *sized_base(Inputs *inputs, ParsedTest *parsed, Sized sized, double deadline) {
  if (parsed == NULL || parsed->input.sections.count == 0) {
    return NULL;
  }
  FOR_EACH(known, parsed->bases) {
    if (known->sizing == sized.sizing && known->which == sized.which) {
      return known->base;
    }
  }
  sized.base = make_base(inputs, parsed, sized, deadline);
  if (seconds_now() >= deadline) {
    return NULL;
  }
  APPEND(parsed->bases, sized);
  return sized.base;
}

const Base *base_of_test(Inputs *inputs, const Case *test, double deadline) {
  return sized_base(inputs, read_test(inputs, test, deadline), (Sized){.sizing = SIZING_OWN},
                    deadline);
}

const Base *base_at(Inputs *inputs, size_t index, double deadline) {
  static const struct {
    size_t rank; // among the tests that are of use
    Sizing sizing;
    size_t which;
  } plan[BASES] = {{0, SIZING_GROWN, 0},  {0, SIZING_LARGEST, 0}, {0, SIZING_HALVED, 1},
                   {0, SIZING_COPIES, 0}, {0, SIZING_MIXED, 0},   {1, SIZING_GROWN, 0},
                   {0, SIZING_HALVED, 0}, {0, SIZING_LEAST, 0},   {0, SIZING_LEAST, 1},
                   {2, SIZING_GROWN, 0},  {0, SIZING_HALVED, 2},  {0, SIZING_LEAST, 2},
                   {3, SIZING_GROWN, 0}};
  size_t useful = 0;
  for (size_t i = 0; i < SMALLER(inputs->tests.count, MOST_TESTS_READ); i++) {
    ParsedTest *const parsed = read_test(inputs, inputs->tests.items[i], deadline);
    if (parsed != NULL && parsed->input.sections.count > 0 && useful++ == plan[index].rank) {
      return sized_base(inputs, parsed,
                        (Sized){.sizing = plan[index].sizing, .which = plan[index].which},
                        deadline);
    }
  }
  return NULL;
}

bool has_usable_test(const Inputs *inputs) {
  return ANY(parsed, inputs->parsed_tests, parsed->input.sections.count > 0);
}
