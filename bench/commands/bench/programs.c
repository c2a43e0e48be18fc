// Whole programs on the study's inputs: once, and again wherever more samples decide something or
// the report quotes it.
#include "commands/bench/measurement.h"
#include "measure/describe.h"
#include "measure/time_limit.h"
#include "report/report.h"

static const Allowance ONCE = {.least = 1, .ms = 0, .most = 1};
static const Allowance IF_CHEAP = {.least = 1, .ms = 40, .most = INTERVAL_SAMPLES};
static const Allowance DRAWN = {.least = QUICK_ROUNDS, .ms = 200, .most = INTERVAL_SAMPLES};
static const Allowance ON_ITS_WORST = {.least = INTERVAL_SAMPLES, .ms = 440, .most = 24};
static const Allowance ALREADY_RUN = {.least = 1, .ms = 440, .most = 12};

// What one run of each implementation showed, before any row is planned.
typedef struct FirstLook {
  SuiteResults suites;
  bool complete; // it covered every input, and not only the timing shape
  Cells *usual;  // the default program's rows
} FirstLook;

static bool breaks_a_limit(Verdict verdict) {
  return verdict == VERDICT_TLE || verdict == VERDICT_MLE;
}

// `first` is its implementation's result on this input in the first look, or NULL.
static Allowance allowance_for(const Study *study, const Task *task, Key key,
                               const SuiteResult *suite, const Cell *first) {
  const Outline *const outline = &task->outline;
  const Key timed = outline_key(outline, KIND_PROGRAM, key.impl, key.reader);
  const bool timing = same_text(key.shape, timed.shape);
  const bool usual_impl = same_text(key.impl, outline->default_impl);
  const bool usual_reader = same_text(key.reader, task->default_reader);
  const bool compared =
      is_compared(outline, timed) || same_text(key_name(timed), advised_name(outline));
  const bool passes = suite->verdict <= VERDICT_BORDERLINE;
  if (first != NULL && !(timing && (passes || cell_ms(first) < QUOTED.ms))) {
    return passes && first == suite->decisive ? ON_ITS_WORST : ALREADY_RUN;
  }
  if (!timing && usual_reader) {
    if (usual_impl) {
      return AMONG_QUOTED;
    }
    return breaks_a_limit(suite->verdict) ? IF_CHEAP : DRAWN;
  }
  if (!timing) {
    return compared ? IF_CHEAP : ONCE;
  }
  // `compare` sets rows against the reference with the plainest reader.
  const bool plainest = same_text(key.reader, reader_names(study->results).items[0]);
  if (usual_reader || compared || (usual_impl && plainest) || study->results->filter != NULL) {
    return compared ? CHIEF : QUOTED;
  }
  return usual_impl || (plainest && same_text(key.impl, outline->reference)) ? SHOWN : ONCE;
}

// A program that seems to beat the default must show that this was not luck, on its own worst shape
// and on the default's.
static bool challenges(const Cell *cell, Cells usual) {
  const Cell *const own = slowest_of(*cell->peers);
  const Cell *const rival = usual.count > 0 ? slowest_of(usual) : own;
  return cell->record.ms.count > 0 && cell_ms(own) < cell_ms(rival) &&
         (cell == own || same_text(cell->input, rival->input));
}

// The measurement's context is the default program on its shapes.
static size_t samples_of_program(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  const Cells *const usual = measurement->context;
  const size_t settled = LARGER(until_verdict(cell), as_allowed(cell));
  const size_t wanted = LARGER(settled, challenges(cell, *usual) ? INTERVAL_SAMPLES : 0);
  return measurement->quick ? SMALLER(wanted, QUICK_ROUNDS) : wanted;
}

// For one whose implementation is too slow even with the fastest reader. Those runs have ruled
// out a stall.
static size_t samples_of_slow_program(const Cell *cell) {
  const size_t wanted = samples_of_program(cell);
  return cell_verdict(cell) == VERDICT_TLE ? SMALLER(wanted, as_allowed(cell)) : wanted;
}

// As at a judge, a program needs no other shape once it has broken a limit on the timing shape.
static size_t samples_unless_failed(const Cell *cell) {
  bool is_open = false;
  FOR_EVERY(peer, *cell->peers) {
    if (same_text(peer->input, cell->task->outline.timing_shape)) {
      is_open = record_rank(&peer->record) > 0 && !breaks_a_limit(cell_verdict(peer));
    }
  }
  return is_open || cell->record.ms.count > 0 ? samples_of_program(cell) : 0;
}

// Any CPU can run it, and students write it.
static bool is_plain(const Task *task, Entry impl) {
  return same_text(impl.needs, task->readers.items->needs);
}

// The report names the slowest shape for the fastest reader, and for plain programs with the
// plainest reader. Any other program that is likely to break a limit tries the timing shape first.
static Question *question_for(const Task *task, const Program *program, const SuiteResult *suite,
                              bool timing) {
  if (task->readers.count < 2 || (program == suite->program && timing)) {
    return samples_of_program;
  }
  const bool is_slow = breaks_a_limit(suite->verdict);
  const bool plainest = same_text(program->reader.name, task->readers.items->name);
  if (timing || program == suite->program || (plainest && is_plain(task, program->impl))) {
    return is_slow ? samples_of_slow_program : samples_of_program;
  }
  return is_slow || plainest ? samples_unless_failed : samples_of_program;
}

// It has no answer to check.
static Trial run_floor(const Cell *cell) {
  return trial_run(cell->task, cell->program, &(Case){.path = cell->test->path}, cell->rules);
}

static void plan_floors(Study *study, const Task *task, const Outline *outline) {
  const char *const floor = sibling_program("headroom-floor");
  FOR_EVERY(name, WORDS(FLOOR_START, FLOOR_READ)) {
    const Words words = same_text(name, FLOOR_READ) ? WORDS(floor, INPUT_SLOT) : WORDS(floor);
    const Program *const program = NEW(Program, {.name = "the floor", .words = words});
    add_measurement(study, task, program, outline_key(outline, KIND_FLOOR, name, NULL), QUOTED)
        ->cell.instrument = run_floor;
  }
}

// After a complete look, a program that does not run gets one row, and so does one that is wrong.
// One that broke a limit gets none on the inputs that it did not reach.
static bool gets_row(const FirstLook *look, const SuiteResult *suite, const Cell *first,
                     bool timing) {
  if (!look->complete) {
    return true;
  }
  if (suite->decisive == NULL) {
    return timing;
  }
  return record_failed(&suite->decisive->record) ? first == suite->decisive : first != NULL;
}

static void plan_program(Study *study, const Task *task, const Outline *outline,
                         const Program *program, const FirstLook *look) {
  const SuiteResult *suite = &(SuiteResult){0};
  FOR_EACH(each, look->suites) {
    if (same_text(each->program->impl.name, program->impl.name)) {
      suite = each;
    }
  }
  // What is stopped even with the fastest reader is not tried with the others. If its table says
  // that it is too slow, it is not tried on other shapes either.
  const bool hopeless = (suite->program != program || program->impl.checked_length != 0) &&
                        suite->decisive != NULL && !record_failed(&suite->decisive->record) &&
                        cell_ms(suite->decisive) >= stopping_ms(suite->decisive->rules.limits);
  Cells *const peers = program == task->usual ? look->usual : NEW(Cells, {0});
  FOR_EACH(input, outline->shapes) {
    const Key key = key_on(outline, program_key(outline, program), input->name);
    const Cell *const first = suite->program == program ? result_on(suite, input->name) : NULL;
    const bool timing = same_text(input->name, outline->timing_shape);
    if (!study_wants(study, key) || !gets_row(look, suite, first, timing) ||
        (study->results->quick && !timing && (first == NULL || first != suite->decisive))) {
      continue;
    }
    Measurement *const measurement =
        add_measurement(study, task, program, key, allowance_for(study, task, key, suite, first));
    Cell *const cell = &measurement->cell;
    measurement->context = look->usual;
    cell->batch += timing ? 0 : 1 + (uint32_t)(input - outline->shapes.items);
    cell->question = question_for(task, program, suite, timing);
    cell->peers = peers;
    if (!program_available(program)) {
      cell->record.detail = why_not_run(program);
    } else if (hopeless && first == NULL) {
      cell->record.status = STATUS_NOT_RETRIED;
    } else if (first != NULL && !record_is_timed(&first->record)) {
      cell->record = first->record;
    }
    APPEND(*peers, cell);
  }
}

// Where its largest N is sought: on the timing shape if it takes inputs past the statement, and
// otherwise on the first shape where it breaks a limit. NULL for none.
static const char *capacity_shape(const Task *task, const SuiteResult *suite) {
  if (program_longest(task, suite->program) > task->outline.length) {
    return task->outline.timing_shape;
  }
  const bool is_over = breaks_a_limit(suite->verdict) && !record_failed(&suite->decisive->record);
  const Cell *const over =
      is_over ? first_alike(suite->decisive, task_full_tests(task, NULL)) : NULL;
  return over != NULL ? over->test->shape : NULL;
}

// A task that names no timing shape may have hundreds of tests, and any may be the heaviest.
static Cases first_tests(const Task *task, const Program *program) {
  const Outline *const outline = &task->outline;
  if (outline->timing_shape == NULL) {
    return task_full_tests(task, program);
  }
  Cases tests = {0};
  APPEND(tests, task_test(task, outline->timing_shape, outline->length));
  return tests;
}

// With the default reader; and, if any CPU can run it, with the reader that students use.
static void plan_capacities(Study *study, const Task *task, const SuiteResult *suite) {
  const Program *const lead = suite->program;
  plan_capacity(study, task, lead, capacity_shape(task, suite));
  if (task->readers.count > 1 && is_plain(task, lead->impl)) {
    plan_capacity(study, task, task_program(task, lead->impl.name, task->readers.items->name),
                  capacity_shape(task, suite));
  }
}

void plan_programs(Study *study, Task *task) {
  Outline *const outline = find_named(NAMED(study->results->outlines), task->outline.name);
  Programs leads = {0};
  FOR_EVERY(program, task->programs) {
    if (program_is_lead(task, program) && study_wants(study, program_key(outline, program))) {
      APPEND(leads, program);
    }
  }
  const SuiteRequest request = {.programs = leads, .tests_for = first_tests};
  const FirstLook look = {.suites = run_all_suites(task, request),
                          .complete = task->outline.timing_shape == NULL,
                          .usual = NEW(Cells, {0})};
  if (has_error(task->error)) {
    return;
  }
  *outline = look.complete ? choose_inputs(task, look.suites) : task->outline;
  if (look.complete) {
    outline->grid = NEW(RunGrid, grid_of(look.suites));
    FOR_EACH(suite, look.suites) {
      note_agreement(outline, suite);
      APPEND(study->complete_suites, *suite);
      APPEND_ALL(outline->notes, describe_deadlocks(suite->program, suite->results));
    }
  }
  study->block++;
  study->batch++;
  plan_floors(study, task, outline);
  FOR_EVERY(program, task->programs) {
    plan_program(study, task, outline, program, &look);
  }
  study->batch += (uint32_t)outline->shapes.count + 1;
  if (!study->results->quick) {
    plan_larger_inputs(study, task);
    study->block++;
    FOR_EACH(suite, look.suites) {
      plan_capacities(study, task, suite);
    }
  }
}

// Its answer is still checked on each shape, at a size where it finishes.
void check_stopped(Measurement *measurement) {
  Cell *const cell = &measurement->cell;
  if (cell->record.status != STATUS_STOPPED &&
      !(cell->record.status == STATUS_NOT_RETRIED && program_is_lead(cell->task, cell->program))) {
    return;
  }
  cell->record.detail = NULL;
  if (measurement->row.key.kind != KIND_PROGRAM) {
    return;
  }
  const Task *const task = cell->task;
  const uint32_t length = program_checked_length(task, cell->program);
  if (program_finishes(cell->program, length)) {
    const Case *const test = task_case(task, cell->input, length, FIRST_SEED);
    const Record *const check =
        &sampled(cell_on(task, cell->program, test, plain_rules(cell->rules.limits, 0)))->record;
    if (record_failed(check)) {
      cell->record = *check;
    }
    measurement->row.checked_length = record_is_timed(check) ? test->length : 0;
  }
}
