// A task whose programs are somebody's solutions. It may have hundreds of tests, so all are run
// once, and those that tell most are then sampled.
#include <math.h>

#include "measure/suite.h"
#include "study/seats.h"

enum { TELLING_INPUTS = 8 };

static const Allowance ON_ITS_WORST = {INTERVAL_SAMPLES, 440, 24};
static const Allowance ELSEWHERE = {1, 440, 12};

static const Subject *result_on(const Screening *screening, const char *input) {
  FOR_EVERY(result, screening->results) {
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
static Loads rank_inputs(Cases tests, Screenings screenings) {
  const Loads loads = {allocate(tests.count, sizeof(Load)), tests.count};
  for (size_t i = 0; i < tests.count; i++) { // size only breaks ties
    loads.items[i] = (Load){tests.items[i]->name, 1e-12 * (double)file_size(tests.items[i]->path)};
  }
  FOR_EACH(screening, screenings) {
    for (size_t i = 0; screening->verdict <= VERDICT_BORDERLINE && i < screening->results.count;
         i++) {
      loads.items[i].weight +=
          subject_ms(screening->results.items[i]) / subject_ms(screening->decisive);
    }
  }
  SORT(loads, heaviest_first);
  return loads;
}

// Every shape, the test that decides each verdict, and then the heaviest.
static void choose_inputs(Task *task, Outline *outline, Cases tests, Screenings screenings) {
  const Loads loads = rank_inputs(tests, screenings);
  Words chosen = WORDS_AND(names_of(NAMED(task->outline.shapes)), loads.items->input);
  FOR_EACH(screening, screenings) {
    chosen =
        WORDS_AND(chosen, screening->decisive != NULL ? screening->decisive->test->name : NULL);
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

static void seat_solution(Study *study, const Task *task, const Outline *outline,
                          const Screening *screening) {
  const Program *const program = screening->program;
  Subjects *const peers = NEW(Subjects, {0});
  FOR_EACH(input, outline->shapes) {
    const Key key =
        key_on(outline, outline_key(outline, KIND_PROGRAM, program->name, NULL), input->name);
    const Subject *const first = result_on(screening, input->name);
    const bool timing = same_text(input->name, outline->timing_shape);
    const bool decides = first != NULL && first == screening->decisive;
    // A wrong solution gets no time, even where it is right.
    if (screening->decisive == NULL ? !timing
        : screening->verdict >= VERDICT_WA
            ? !decides
            : first == NULL || (study->results->quick && !timing && !decides)) {
      continue;
    }
    const bool quoted = (timing || decides) && screening->verdict <= VERDICT_BORDERLINE;
    Seat *const seat = study_seat(study, task, program, key,
                                  !quoted  ? ELSEWHERE
                                  : timing ? QUOTED
                                           : ON_ITS_WORST);
    seat->subject.heat += (uint32_t)(input - outline->shapes.items);
    seat->subject.question = until_allowed_and_settled;
    seat->subject.peers = peers;
    if (first == NULL) {
      seat->subject.record.detail =
          program->impl.unavailable ? program->impl.needs : DOES_NOT_BUILD;
    } else if (!record_is_timed(&first->record)) {
      seat->subject.record = first->record;
    }
    APPEND(*peers, &seat->subject);
  }
}

// On the first shape where it is over a limit.
static void seat_own_capacity(Study *study, const Task *task, const Screening *screening) {
  const bool is_over = screening->verdict == VERDICT_TLE || screening->verdict == VERDICT_MLE;
  const Rules rules = judge_rules(task->outline.limits, 1);
  for (size_t i = 0; is_over && i < task->outline.shapes.count; i++) {
    const char *const shape = task->outline.shapes.items[i].name;
    const Subject *result = result_on(screening, shape);
    result =
        result != NULL
            ? result
            : sampled(subject_on(task, screening->program,
                                 task_case(task, shape, task->outline.length, FIRST_SEED), rules));
    if (subject_verdict(result) == screening->verdict) {
      seat_capacity(
          study, task,
          (Key){KIND_CAPACITY, task->outline.name, screening->program->name, .shape = shape});
      return;
    }
  }
}

void seat_solutions(Study *study, Task *task) {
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
  const Screenings screenings = screen_task(&wanted, tests, 0.4);
  choose_inputs(task, outline, tests, screenings);
  study->meet++;
  seat_floors(study, task, outline);
  FOR_EACH(screening, screenings) {
    seat_solution(study, task, outline, screening);
  }
  study->heat += (uint32_t)outline->shapes.count;
  study->meet++;
  for (size_t i = 0; i < screenings.count && !study->results->quick; i++) {
    seat_own_capacity(study, task, &screenings.items[i]);
  }
}
