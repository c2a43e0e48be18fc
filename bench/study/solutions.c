// A task whose programs are somebody's solutions. It may have hundreds of tests, so all are run
// once, and those that tell most are then sampled.
#include <math.h>

#include "measure/suite.h"
#include "study/measurement.h"

enum { TELLING_INPUTS = 8 };

static const Allowance ON_ITS_WORST = {INTERVAL_SAMPLES, 440, 24};
static const Allowance ELSEWHERE = {1, 440, 12};

static const Subject *result_on(const SuiteResult *suite, const char *input) {
  FOR_EVERY(result, suite->results) {
    if (same_text(result->test->name, input)) {
      return result;
    }
  }
  return NULL;
}

typedef struct Load {
  const char *input;
  double weight;
} Load;

typedef LIST_OF(Load) Loads;

static int heaviest_first(const void *left, const void *right) {
  return ORDER_OF(((const Load *)right)->weight, ((const Load *)left)->weight);
}

// Each solution that passes has one vote, which it gives to an input in proportion to its time
// there.
static Loads rank_inputs(Cases tests, SuiteResults suites) {
  const Loads loads = {allocate(tests.count, sizeof(Load)), tests.count};
  for (size_t i = 0; i < tests.count; i++) { // size only breaks ties
    loads.items[i] = (Load){tests.items[i]->name, 1e-12 * (double)file_size(tests.items[i]->path)};
  }
  FOR_EACH(suite, suites) {
    for (size_t i = 0; suite->verdict <= VERDICT_BORDERLINE && i < suite->results.count; i++) {
      loads.items[i].weight += subject_ms(suite->results.items[i]) / subject_ms(suite->decisive);
    }
  }
  SORT(loads, heaviest_first);
  return loads;
}

// Every shape, the test that decides each verdict, and then the heaviest.
static void choose_inputs(Task *task, Outline *outline, Cases tests, SuiteResults suites) {
  const Loads loads = rank_inputs(tests, suites);
  Words chosen = WORDS_AND(names_of(NAMED(task->outline.shapes)), loads.items->input);
  FOR_EACH(suite, suites) {
    chosen = WORDS_AND(chosen, suite->decisive != NULL ? suite->decisive->test->name : NULL);
  }
  for (size_t i = 0; i < SMALLER(loads.count, tests.count <= TELLING_INPUTS ? tests.count : 3);
       i++) {
    APPEND(chosen, loads.items[i].input);
  }
  const Entries inputs = task_inputs(task);
  task->outline.timing_shape = loads.items->input;
  *outline = task->outline;
  outline->shapes = (Entries){0};
  FOR_EACH(input, inputs) {
    if (words_contain(chosen, input->name)) {
      APPEND(outline->shapes, *input);
    }
  }
  if (outline->shapes.count < inputs.count) {
    APPEND(
        outline->notes,
        format("All %s inputs were checked. These results hold %zu of them: the heaviest, and the "
               "one that decides each verdict.",
               show_count(inputs.count), outline->shapes.count));
  }
}

static void plan_solution(Study *study, const Task *task, const Outline *outline,
                          const SuiteResult *suite) {
  const Program *const program = suite->program;
  Subjects *const peers = NEW(Subjects, {0});
  FOR_EACH(input, outline->shapes) {
    const Key key =
        key_on(outline, outline_key(outline, KIND_PROGRAM, program->name, NULL), input->name);
    const Subject *const first = result_on(suite, input->name);
    const bool timing = same_text(input->name, outline->timing_shape);
    const bool decides = first != NULL && first == suite->decisive;
    // A wrong solution gets no time, even where it is right.
    if (suite->decisive == NULL ? !timing
        : suite->verdict >= VERDICT_WA
            ? !decides
            : first == NULL || (study->results->quick && !timing && !decides)) {
      continue;
    }
    const bool quoted = (timing || decides) && suite->verdict <= VERDICT_BORDERLINE;
    Measurement *const measurement = add_measurement(study, task, program, key,
                                                     !quoted  ? ELSEWHERE
                                                     : timing ? QUOTED
                                                              : ON_ITS_WORST);
    measurement->subject.batch += (uint32_t)(input - outline->shapes.items);
    measurement->subject.question = until_allowed_and_settled;
    measurement->subject.peers = peers;
    if (first == NULL) {
      measurement->subject.record.detail =
          program->impl.unavailable ? program->impl.needs : DOES_NOT_BUILD;
    } else if (!record_is_timed(&first->record)) {
      measurement->subject.record = first->record;
    }
    APPEND(*peers, &measurement->subject);
  }
}

// On the first shape where it is over a limit.
static void plan_own_capacity(Study *study, const Task *task, const SuiteResult *suite) {
  const bool is_over = suite->verdict == VERDICT_TLE || suite->verdict == VERDICT_MLE;
  const Rules rules = judge_rules(task->outline.limits, 1);
  for (size_t i = 0; is_over && i < task->outline.shapes.count; i++) {
    const char *const shape = task->outline.shapes.items[i].name;
    const Subject *result = result_on(suite, shape);
    result =
        result != NULL
            ? result
            : sampled(subject_on(task, suite->program,
                                 task_case(task, shape, task->outline.length, FIRST_SEED), rules));
    if (subject_verdict(result) == suite->verdict) {
      plan_capacity(study, task,
                    (Key){KIND_CAPACITY, task->outline.name, suite->program->name, .shape = shape});
      return;
    }
  }
}

void plan_solutions(Study *study, Task *task) {
  Outline *const outline = find_named(NAMED(study->results->outlines), task->outline.name);
  const Cases tests = task_full_tests(task);
  settle_time_limit(task);
  Task wanted = *task;
  wanted.programs = (Programs){0};
  FOR_EVERY(program, task->programs) {
    if (study_wants(study, outline_key(outline, KIND_PROGRAM, program->name, NULL))) {
      APPEND(wanted.programs, program);
    }
  }
  const SuiteResults suites = run_all_suites(&wanted, tests, 0.4);
  choose_inputs(task, outline, tests, suites);
  study->block++;
  plan_floors(study, task, outline);
  FOR_EACH(suite, suites) {
    plan_solution(study, task, outline, suite);
  }
  study->batch += (uint32_t)outline->shapes.count;
  study->block++;
  for (size_t i = 0; i < suites.count && !study->results->quick; i++) {
    plan_own_capacity(study, task, &suites.items[i]);
  }
}
